package trial

import "usher/engine"

// Sent is a request's body in one profile's own format.
type Sent struct {
	Profile, Part string
	Body          []byte
}

// Sent lists the bodies of the result's requests, for each profile that they were put to.
func (r *Result) Sent(e *engine.Engine) (sent []Sent) {
	if r.Record.Score == nil {
		return nil
	}
	for _, trail := range r.Record.Score.Trails {
		for _, step := range trail.Steps {
			if profile, ok := e.Directory.Profile(step.Profile); ok {
				for _, body := range e.Pool.Bodies(profile, r.asked[trail.Part]) {
					sent = append(sent, Sent{step.Profile, trail.Part, body})
				}
			}
		}
	}
	return sent
}

// TookMedia reports whether any request carried an image or audio.
func (r *Result) TookMedia() bool {
	for _, request := range r.asked {
		if len(request.Media()) > 0 {
			return true
		}
	}
	return false
}
