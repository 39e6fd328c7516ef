--!strict
-- Ten-pin scoring. A game is the list of the pins that each roll knocked down.

export type Sheet = {
	-- For each frame so far: its marks, and its running total once that is known.
	marks: { string },
	totals: { number },
	-- The frame of the next roll, which is `nil` once the game is over, and whether all ten pins are up for it.
	frame: number?,
	is_full_rack: boolean,
}

local tenpin = {}

function tenpin.read(rolls: { number }, frames: number): Sheet
	local sheet: Sheet = { marks = {}, totals = {}, frame = nil, is_full_rack = true }
	local first, total = 1, 0
	for frame = 1, frames do
		local a, b, c = rolls[first] or 0, rolls[first + 1] or 0, rolls[first + 2] or 0
		local is_cleared = a == 10 or a + b == 10
		-- A strike or a spare also counts the rolls after it, which the last frame has for itself.
		local counted = if is_cleared then 3 else 2
		local own = if frame == frames then counted elseif a == 10 then 1 else 2

		local marks: { string } = {}
		local standing, is_full_rack = 10, true
		for roll = first, math.min(first + own - 1, #rolls) do
			local pins = rolls[roll]
			local cleared = if is_full_rack then "X" else "/"
			table.insert(marks, if pins == standing then cleared elseif pins == 0 then "-" else tostring(pins))
			is_full_rack = pins == standing
			standing = if is_full_rack then 10 else standing - pins
		end
		table.insert(sheet.marks, table.concat(marks, " "))
		if first + counted - 1 <= #rolls and #sheet.totals == frame - 1 then
			total += a + b + (if is_cleared then c else 0)
			table.insert(sheet.totals, total)
		end
		if #marks < own then
			sheet.frame, sheet.is_full_rack = frame, is_full_rack
			break
		end
		first += own
	end
	return sheet
end

return tenpin
