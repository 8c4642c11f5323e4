// The entry point `picket-ai/eqs`.
export type {
  CustomTest,
  ExplainedItem,
  ParameterizedTest,
  Queries,
  QueriesOptions,
  QueryItem,
  ScoredItem,
} from './api.js'
export { defineQuery } from './check.js'
export { createQueries } from './create.js'
export { customTest } from './custom-test.js'
export { loadQuery } from './load.js'
export type { Query, QueryGenerator, QueryTest, RunMode } from './query.js'
export { runQuery } from './run-query.js'
export { type CoverQueryOptions, coverQuery, type FlankQueryOptions, flankQuery } from './stock.js'
