package endpoint

import "usher/engine/systemone"

// Bodies returns what a profile's endpoint is sent for a request: several bodies if its limits
// divide the questions, and none if the request cannot be sent.
func (p *Pool) Bodies(profile Profile, request systemone.Request) (bodies [][]byte) {
	l := p.linkTo(profile)
	batches, _ := l.limits.Split(request, nil)
	for _, request.Questions = range batches {
		if body, err := targetOf(l.profile, l.preset, "").Body(request); err == nil {
			bodies = append(bodies, body)
		}
	}
	return bodies
}
