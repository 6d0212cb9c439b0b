import com.fasterxml.jackson.databind.MapperFeature;
import java.util.List;
import org.openapitools.client.ApiClient;
import org.openapitools.client.ApiException;
import org.openapitools.client.api.SolverApi;
import org.openapitools.client.api.SolverApi.APIListGamesRequest;
import org.openapitools.client.api.SolverApi.APIPlayRequest;
import org.openapitools.client.api.SolverApi.APISolveRequest;
import org.openapitools.client.model.Analysis;
import org.openapitools.client.model.GameListing;
import org.openapitools.client.model.NimPosition;
import org.openapitools.client.model.Outcome;
import org.openapitools.client.model.PlayRequest;
import org.openapitools.client.model.Position;

/** Plays every game of the catalogue to the end, with the solver's best move for both sides. */
public final class PlayEveryGame {
  /** Without `big=number`, a count above 2^53-1 would come as a string. */
  private static final String BIG = "number";

  private PlayEveryGame() {}

  /** Takes the service's address as its argument. */
  @SuppressWarnings("deprecation") // The generated client builds its own mapper.
  public static void main(String[] arguments) throws ApiException {
    ApiClient client = new ApiClient();
    client.updateBaseUri(arguments.length > 0 ? arguments[0] : "http://127.0.0.1:8080");
    // Otherwise a circle of 5 would match both a number and a drawing.
    client.setObjectMapper(
        client.getObjectMapper().disable(MapperFeature.ALLOW_COERCION_OF_SCALARS));
    SolverApi solver = new SolverApi(client);

    APIListGamesRequest listGames = new APIListGamesRequest.Builder().big(BIG).build();
    for (GameListing game : solver.listGames(listGames).getGames()) {
      play(solver, game.getGame(), game.getExample());
    }
    List<Long> heaps = List.of(1_000_000_000_000_000_001L, 2L);
    NimPosition large = new NimPosition().game(NimPosition.GameEnum.NIM).heaps(heaps);
    play(solver, "a heap past 10^18", new Position(large));
  }

  private static void play(SolverApi solver, String name, Position start) throws ApiException {
    Analysis analysis =
        solver.solve(new APISolveRequest.Builder().big(BIG).position(start).build());
    boolean firstPlayerWins = analysis.getOutcome() == Outcome.N;
    int moves = 0;
    while (!analysis.getGameOver()) {
      PlayRequest request =
          new PlayRequest().position(analysis.getPosition()).move(analysis.getBestMove().getMove());
      APIPlayRequest call = new APIPlayRequest.Builder().big(BIG).playRequest(request).build();
      analysis = solver.play(call).getAnalysis();
      moves++;
      if ((analysis.getOutcome() == Outcome.N) != (firstPlayerWins == (moves % 2 == 0))) {
        throw new IllegalStateException(name + ": the winner changed at move " + moves);
      }
    }
    System.out.printf("%s: player %d wins in %d moves.%n", name, firstPlayerWins ? 1 : 2, moves);
  }
}
