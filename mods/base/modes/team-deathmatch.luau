--!strict
-- Red against blue. Destroying a foe scores for the team, and destroying one's own costs it a point.

local teams = require("lib/teams")

local function death(victim: number, killer: number?)
	local team = killer and game.team(killer)
	if killer and team then
		local points = if team == game.team(victim) then -1 else 1
		teams.credit(killer, points)
		teams.score(team, points)
	end
end

return teams.mode({
	title = "Team deathmatch",
	aim = "Destroy the other team",
	points = 25,
	minutes = 10,
	respawn_seconds = 4,
	death = death,
})
