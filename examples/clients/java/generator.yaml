generatorName: java
library: native
additionalProperties:
  # Otherwise a list that is left out is sent as [], and Northcott gets both `rows` and `board`.
  containerDefaultToNull: true
  openApiNullable: false
  useJakartaEe: true
  useOneOfDiscriminatorLookup: true
  useSingleRequestParameter: true
