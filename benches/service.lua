-- A script for wrk: `wrk -s service.lua URL -- KIND ARGUMENT`. It ends with one line of JSON.
--   same BODY      posts BODY again and again
--   file PATH      the same, with the body in a file
--   distinct FROM  posts small Nim positions, numbered from FROM, that are all different
--   circular FROM  the same for Circular Nim, whose replies list many more winning moves
--   costly HEAP    posts a heap of HEAP tokens under a new octal code each time

local function post(body)
  return "POST " .. wrk.path .. " HTTP/1.1\r\nHost: localhost\r\nContent-Length: " .. #body
    .. "\r\n\r\n" .. body
end

function init(args)
  local kind, argument = args[1], args[2]
  if kind == "same" or kind == "file" then
    local fixed = post(kind == "file" and assert(io.open(argument)):read("*a") or argument)
    request = function() return fixed end
  elseif kind == "distinct" then
    local n = tonumber(argument)
    request = function()
      n = n + 1
      local a, b, c = n % 500, math.floor(n / 500) % 500, math.floor(n / 250000)
      return post(string.format('{"game":"nim","heaps":[%d,%d,%d,4]}', a, b, c))
    end
  elseif kind == "circular" then
    local n = tonumber(argument)
    request = function()
      n = n + 1
      local a, b, c = n % 60, math.floor(n / 60) % 60, math.floor(n / 3600)
      return post(string.format('{"game":"circular_nim","rows":[%d,%d],"circles":[%d]}', a, b, c))
    end
  elseif kind == "costly" then
    local n = os.time() % 100000 * 10000
    request = function()
      n = n + 1
      return post(string.format('{"game":"octal","code":"0.007%o7","heaps":[%s]}', n, argument))
    end
  else
    local fixed = wrk.format("GET")
    request = function() return fixed end
  end
end

function done(summary, latency)
  local errors = summary.errors
  print(string.format(
    '{"requests":%d,"seconds":%f,"errors":%d,"p99_ms":%f}',
    summary.requests,
    summary.duration / 1e6,
    errors.connect + errors.read + errors.write + errors.status + errors.timeout,
    latency:percentile(99) / 1000
  ))
end
