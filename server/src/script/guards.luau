-- Puts a bound on the library's functions that nothing can interrupt once they have begun.

local function guard(library, name, size_of, most, unit)
	local original = library[name]
	library[name] = function(...)
		if size_of(...) > most then
			error(`{name} takes at most {most} {unit}`, 2)
		end
		return original(...)
	end
end

local function length(value)
	return if type(value) == "string" or type(value) == "table" then rawlen(value) else 0
end

for _, name in { "find", "match", "gmatch", "gsub", "split" } do
	guard(string, name, function(text, pattern)
		return math.max(length(text), length(pattern))
	end, 16384, "bytes")
end
guard(string, "rep", function(text, count)
	return #tostring(text) * (tonumber(count) or 0)
end, 4194304, "bytes")
guard(table, "sort", length, 50000, "values")
guard(table, "create", function(count)
	return tonumber(count) or 0
end, 500000, "values")
guard(table, "move", function(_, first, last)
	return (tonumber(last) or 0) - (tonumber(first) or 0)
end, 500000, "values")
