package demo

import "usher/engine/sim"

// ownQuestions is a program that sorts reviews through the room's System One route. The small model
// is unsure of mixed reviews, so those go on to the large one, which disagrees.
func ownQuestions() feature {
	mixed := []string{" but "}
	return feature{
		rules: []sim.Rule{
			{Question: "would_recommend", Contains: mixed, Model: "simulated-small", P: 0.54, Spread: 0.03},
			{Question: "would_recommend", Contains: mixed, P: 0.2, Spread: 0.08},
			{Question: "would_recommend", Contains: []string{"love", "saved"}, P: 0.92, Spread: 0.05},
		},
		act: func(d *Demo) {
			if !d.chance(0.12) {
				return
			}
			review := pick(d, "I love the new search.", "It saved us an hour a day.", "It crashes on every export.",
				"Nice design, but we could not import our data.", "Support was kind but the bug is still there.")
			d.post("agent-2", "/rooms/platform/v1/systemone",
				fill(`{"state": %s, "questions": {"would_recommend": {"type": "noul", "instructions": "Would the writer recommend the product?"}}}`, review))
		},
	}
}
