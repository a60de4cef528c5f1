package demo

import (
	"slices"

	"usher/engine/check"
	"usher/engine/pack"
	"usher/engine/sim"
	"usher/engine/systemone"
)

// assessments runs every built-in check, on the examples that come with its pack.
func assessments() feature {
	const id = "back-office"
	run := func(d *Demo, name string) {
		r := d.server.Engine.Directory.Room(id)
		if r == nil || d.err != nil {
			return
		}
		setup, err := d.server.Engine.Catalog.Setup(r, name)
		var examples []pack.Case
		if err == nil {
			examples, err = d.server.Packs.Shelf().Examples(setup)
		}
		examples = slices.DeleteFunc(slices.Clone(examples), func(c pack.Case) bool { return !systemone.Absent(c.Room) })
		if d.err = err; len(examples) > 0 {
			d.post("agent-2", "/rooms/"+id+"/decisions/"+name, pick(d, examples...).Request)
		}
	}
	return feature{
		// These fit the examples that the playground opens with.
		rules: []sim.Rule{
			{Question: "present", P: 0.9, Spread: 0.06},
			{Question: "defect", Contains: []string{"jagged"}, P: 0.88, Spread: 0.06},
			{Question: "stale", Contains: []string{"starting"}, P: 0.9, Spread: 0.06},
		},
		setUp: func(d *Demo) {
			d.put("/rooms/"+id, `{"name": "Back office", "profiles": ["hosted"], "members": [{"user": "agent-2", "role": "agent"}]}`)
			for _, name := range slices.Repeat(check.Names(), 2) {
				run(d, name)
			}
		},
		trickle: func(d *Demo) { run(d, pick(d, check.Names()...)) },
	}
}
