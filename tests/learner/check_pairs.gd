# Puts each recorded input to an exported brain, in Godot 3, and prints what comes out.
extends SceneTree


func _init():
	var file = File.new()
	file.open("res://brain.gd.json", File.READ)
	var recorded = parse_json(file.get_as_text())
	var brain = load("res://brain.gd").new()
	var agents = []
	for name in recorded.agents:
		agents.append(name if name is String else int(name))
	for pair in recorded.pairs:
		var given = pair.inputs
		brain.end_episode()
		for agent in range(agents.size()):
			for measure in range(recorded.measures.size()):
				brain.reward(agents[agent], given.totals[agent][measure], recorded.measures[measure])
		var who = agents[int(given.agent)]
		var features = given.get("features", [])
		print("RESULT ", to_json({
			"standing": brain.standing(who, given.progress, given.seconds),
			"advantages": brain.advantages(who, given.senses, given.progress, given.open, features, given.seconds),
			"action": brain.act(who, given.senses, given.progress, given.open, features, given.seconds),
		}))
	quit()
