package trial

import (
	"context"
	"fmt"

	"usher/engine/fault"
	"usher/engine/kind"
	"usher/engine/pack"
	"usher/engine/room"
	"usher/engine/systemone"
	"usher/engine/text/decode"
)

// requestOf places a case in a room of its own, so that its verdict depends on nothing but the pack and the model.
func requestOf(k *kind.Kind, c pack.Case) (Request, error) {
	place, defaults := scratchRoom(), new(room.Defaults)
	if !systemone.Absent(c.Room) {
		if err := decode.Settings(c.Room, &place.Settings); err != nil {
			return Request{}, err
		}
		if err := place.Normalise("trial"); err != nil {
			return Request{}, err
		}
	}
	setup := &kind.Setup{Kind: k, Pack: k.Pack, Layers: defaults.Layers(place, k.Name), Defaults: defaults}
	err := fault.Under("decisions."+k.Name, setup.Check(place.Decisions.Kinds[k.Name]))
	return Request{Room: place, Setup: setup, Requester: "eval", Body: c.Request}, err
}

// Prepare works out a case's facts, and asks no model.
func Prepare(ctx context.Context, k *kind.Kind, c pack.Case) (*kind.Case, error) {
	request, err := requestOf(k, c)
	if err != nil {
		return nil, fault.Under("room", err)
	}
	_, prepared, err := request.prepare(ctx)
	return prepared, fault.Under("request", err)
}

// CheckCases refuses a pack with a case that its kind could not run.
func CheckCases(ctx context.Context, k *kind.Kind) error {
	for i, c := range k.Pack.Cases {
		if _, err := Prepare(ctx, k, c); err != nil {
			return fault.Under(fmt.Sprintf("cases.%d", i), err)
		}
	}
	return nil
}
