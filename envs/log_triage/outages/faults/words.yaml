flag_starts: [new, fast, async, batched, strict, lazy, inline, unified, signed, compact, eager, typed]
flag_ends: [lookup, encoder, writes, pricing, ranking, checks, client, paging, headers, routing, totals, export]
# A change's note is drawn without regard to what it does.
notes:
  config: [
    right-sizing, match staging, follow-up from the review, quarterly tuning, cost work, align with the template,
    requested by the owning team, tidy old overrides,
  ]
  code: [
    update dependencies, refactor the handler, new response format, rework validation, simplify the client,
    add tracing fields, change the query builder, remove dead code, new serializer, tidy error handling,
    rename internal fields, move to the shared library, speed up start, handle empty input,
  ]
