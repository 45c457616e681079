-- Occlusion queries, on counting and boolean contexts alike.
local queries = {}

-- Waits for the query and expects `samples`, or 0 or 1 where GL cannot count.
function queries.expect(id, samples)
  poll_query { query = id, wait = true }
  expect_values { complete = 1 }
  read_query { query = id }
  expect_values { count = samples, precise = 1, when = "precise_query" }
  expect_values { count = math.min(samples, 1), precise = 0, unless = "precise_query" }
end

-- Calls `draw` between Begin and End, and expects `samples`.
function queries.measure(id, samples, draw)
  begin_query { query = id }
  draw()
  end_query { query = id }
  queries.expect(id, samples)
end

return queries
