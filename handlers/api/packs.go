package api

import (
	"net/http"
	"slices"

	"usher/engine"
	"usher/engine/fault"
	"usher/engine/kind"
	"usher/engine/pack/shelf"
	"usher/engine/pack/trial"
	"usher/engine/text/decode"
)

// Packs serves packs, their versions and their tests.
type Packs struct {
	Engine *engine.Engine
	Keeper *shelf.Keeper
}

// List describes the newest version of every pack.
func (h Packs) List(c Call) error {
	s := h.Keeper.Shelf()
	return c.OK(shelf.ListOf(slices.Concat(s.BuiltIn(), s.Own())), nil)
}

// Get returns the YAML of a pack's newest version, or of the one that a Ref names.
func (h Packs) Get(c Call) error {
	v, err := h.Keeper.Shelf().Find(c.pathText("name"))
	if err != nil {
		return err
	}
	return c.Blob(http.StatusOK, "application/yaml", []byte(v.Source))
}

// Versions describes a pack's versions, newest first.
func (h Packs) Versions(c Call) error {
	versions := h.Keeper.Shelf().Versions(c.pathText("name"))
	if len(versions) == 0 {
		return fault.NotFound("pack", c.pathText("name"))
	}
	return c.OK(shelf.ListOf(versions), nil)
}

// Put saves the body as a pack's next version.
func (h Packs) Put(c Call) error {
	source, err := c.Body(decode.MaxYAMLBytes)
	if err != nil {
		return err
	}
	v, err := h.Keeper.Save(c.Request().Context(), shelf.Draft{Name: c.pathText("name"), Source: string(source), Author: c.Caller.Subject})
	if err != nil {
		return err
	}
	return c.OK(v.Summary(), nil)
}

// Delete removes a pack.
func (h Packs) Delete(c Call) error {
	return c.Done(h.Keeper.Delete(c.Request().Context(), c.pathText("name")))
}

// Eval runs a pack's cases against profiles.
func (h Packs) Eval(c Call) error {
	var order trial.Order
	if err := c.Read(&order); err != nil {
		return err
	}
	k, err := h.kindOf(c, order)
	if err != nil {
		return err
	}
	return c.OK(trial.Eval(c.Request().Context(), h.Engine, k, order.Profiles))
}

func (h Packs) kindOf(c Call, order trial.Order) (*kind.Kind, error) {
	if (order.Pack == "") == (order.Source == "") {
		return nil, fault.Field("pack", "Give either the name of a pack, or its YAML as source.")
	}
	if order.Source != "" {
		return h.Keeper.Shelf().Read(c.Request().Context(), order.Source)
	}
	v, err := h.Keeper.Shelf().Find(order.Pack)
	if err != nil {
		return nil, err
	}
	return v.Load()
}
