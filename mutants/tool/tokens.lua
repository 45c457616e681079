-- Splits C or GLSL into tokens: { kind, text, first, last, line, macro }. Comments and directives
-- are dropped, but for the bodies of macros, whose tokens share a `macro` number.

local rules = {
  { "space", "^%s+" },
  { "space", "^\\\n" },
  { "space", "^/%*.-%*/" },
  { "space", "^//[^\n]*" },
  { "number", "^0[xX][%x.]+[pP][-+]?%d+%a?" },
  { "number", "^%d[%d.]*[eE][-+]?%d+%a?" },
  { "number", "^%d[%w.]*" },
  { "word", "^[%a_][%w_]*" },
  { "mark", "^<<=?" },
  { "mark", "^>>=?" },
  { "mark", "^%->" },
  { "mark", "^[-+*/%%&|^<>=!]=" },
  { "mark", "^." },
}

local function end_of_quoted(text, first)
  local at = first + 1
  while text:sub(at, at) ~= text:sub(first, first) do
    at = at + (text:sub(at, at) == "\\" and 2 or 1)
  end
  return at
end

local function scan(text, at)
  if text:find("^[\"']", at) then
    return "quoted", end_of_quoted(text, at)
  end
  for _, rule in ipairs(rules) do
    local _, last = text:find(rule[2], at)
    if last then
      return rule[1], last
    end
  end
end

local function end_of_macro_name(text, at)
  local _, last = text:find("^#define +[%w_]+", at)
  return last and (select(2, text:find("^%b()", last + 1)) or last)
end

return function(text)
  local tokens, at, line, macro_end = {}, 1, 1, 0
  while at <= #text do
    local kind, last
    if at > macro_end and text:find("^#", at) then
      macro_end = text:find("[^\\]\n", at) or #text
      kind, last = "space", end_of_macro_name(text, at) or macro_end
    else
      kind, last = scan(text, at)
    end
    local piece = text:sub(at, last)
    if kind ~= "space" then
      local macro = at <= macro_end and macro_end or nil
      tokens[#tokens + 1] = { kind = kind, text = piece, first = at, last = last, line = line, macro = macro }
    end
    line = line + select(2, piece:gsub("\n", ""))
    at = last + 1
  end
  return tokens
end
