package api

import (
	"github.com/go-json-experiment/json/jsontext"

	"usher/engine/fault"
	"usher/engine/room/directory"
	"usher/engine/systemone"
	"usher/engine/systemone/endpoint"
	"usher/engine/text/decode"
)

// Profiles reads, changes and tests connections to models.
type Profiles struct {
	Directory *directory.Directory
	Pool      *endpoint.Pool
}

// profileDocument is a profile as GET gives it.
type profileDocument struct {
	*endpoint.Profile
	// NeedsKey says that this replica lacks the key that was typed for the profile.
	NeedsKey bool `json:"needsKey"`
}

type profileList struct {
	Profiles []profileDocument `json:"profiles"`
}

func (h Profiles) document(profile endpoint.Profile) profileDocument {
	return profileDocument{&profile, h.Pool.NeedsKey(profile)}
}

func (h Profiles) find(c Call) (endpoint.Profile, error) {
	profile, ok := h.Directory.Profile(c.pathText("name"))
	if !ok {
		return profile, fault.NotFound("profile", c.pathText("name"))
	}
	return profile, nil
}

// List returns every profile.
func (h Profiles) List(c Call) error {
	var list profileList
	for _, profile := range h.Directory.Profiles() {
		list.Profiles = append(list.Profiles, h.document(profile))
	}
	return c.OK(list, nil)
}

// Get returns one profile, never its key.
func (h Profiles) Get(c Call) error {
	profile, err := h.find(c)
	if err != nil {
		return err
	}
	return c.OK(h.document(profile), nil)
}

// Put creates a profile, or changes the fields that the body names.
func (h Profiles) Put(c Call) error {
	doc, err := c.Document()
	if err != nil {
		return err
	}
	profile, err := h.Directory.PutProfile(c.Request().Context(), c.pathText("name"), func(p *endpoint.Profile) (*string, error) {
		patch := struct {
			profileDocument
			APIKey jsontext.Value `json:"apiKey"`
		}{profileDocument: profileDocument{Profile: p}}
		switch err := decode.Settings(doc, &patch); {
		case err != nil, patch.APIKey == nil:
			return nil, err
		case patch.APIKey.Kind() != '"' && !systemone.Absent(patch.APIKey):
			return nil, fault.Field("apiKey", "Give the key as a string, or null to drop it.")
		}
		return new(systemone.Plain(patch.APIKey)), nil
	})
	if err != nil {
		return err
	}
	return c.OK(h.document(profile), nil)
}

// Delete removes a profile.
func (h Profiles) Delete(c Call) error {
	return c.Done(h.Directory.DeleteProfile(c.Request().Context(), c.pathText("name")))
}

type testResult struct {
	OK           bool               `json:"ok"`
	ModelVersion string             `json:"modelVersion"`
	LatencyMs    float64            `json:"latencyMs"`
	Failure      *systemone.Failure `json:"failure"`
}

// Test sends the profile one small question.
func (h Profiles) Test(c Call) error {
	profile, err := h.find(c)
	if err != nil {
		return err
	}
	step := h.Pool.Test(c.Request().Context(), profile, "")
	return c.OK(testResult{step.Failure == nil, step.ModelVersion, step.LatencyMs, step.Failure}, nil)
}
