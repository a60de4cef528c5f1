package review

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"usher/engine/calibrate"
	"usher/engine/fault"
	"usher/engine/room"
)

// Scope selects readings. Those of different models or packs are never pooled. An empty Class is every class.
type Scope struct {
	Kind  string `json:"kind"`
	Model string `json:"model"`
	Pack  string `json:"pack"`
	Class string `json:"class"`
}

// Group counts the labels of one model, pack and class.
type Group struct {
	Scope
	Random int `json:"random"`
	Biased int `json:"biased"`
}

// Comparison holds the report's model against a rival on the decisions that both answered.
type Comparison struct {
	Rival string `json:"rival"`
	calibrate.Paired
	PValue float64 `json:"pValue"`
}

// Report is what a room's labels say of one model. Its figures come from the random sample alone.
type Report struct {
	Scope       Scope             `json:"scope"`
	Figures     calibrate.Figures `json:"figures"`
	Comparisons []Comparison      `json:"comparisons"`
	Groups      []Group           `json:"groups"`
	Progress    Progress          `json:"progress"`
	Standing    Standing          `json:"standing"`
}

// Report describes scope. A model or pack that it leaves open is the one in use, or else the one with the most labels.
func (s *Service) Report(ctx context.Context, r *room.Room, scope Scope) (*Report, error) {
	setup, err := s.setup(r, scope.Kind)
	if err != nil {
		return nil, err
	}
	if err := s.refreshReadings(ctx, r); err != nil {
		return nil, err
	}
	report := new(Report)
	if report.Groups, err = s.Store.ReadingGroups(ctx, r.Key, scope.Kind); err != nil {
		return nil, err
	}
	recent, err := s.latest(ctx, r, scope.Kind, 50)
	if err != nil {
		return nil, err
	}
	if report.Scope, err = scope.among(report.Groups, s.modelInUse(r, recent), setup.Pack.Ref()); err != nil {
		return nil, err
	}
	if report.Progress, err = s.Store.ReviewProgress(ctx, r.Key, scope.Kind); err != nil {
		return nil, err
	}
	if report.Standing, err = s.Standing(ctx, r, setup); err != nil {
		return nil, err
	}
	return report, s.measure(ctx, r, report)
}

func (s *Service) measure(ctx context.Context, r *room.Room, report *Report) error {
	points, err := s.Store.RandomPoints(ctx, r.Key, report.Scope)
	if err != nil {
		return err
	}
	report.Figures = calibrate.Describe(points)
	if !slices.ContainsFunc(report.Groups, func(g Group) bool { return g.Model != report.Scope.Model }) {
		return nil
	}
	pairs, err := s.Store.PairedReadings(ctx, r.Key, report.Scope)
	for _, rival := range slices.Sorted(maps.Keys(pairs)) {
		report.Comparisons = append(report.Comparisons, Comparison{rival, pairs[rival], pairs[rival].PValue()})
	}
	return err
}

func (scope Scope) among(groups []Group, modelInUse, packInUse string) (Scope, error) {
	fitting := slices.DeleteFunc(slices.Clone(groups), func(g Group) bool {
		return cmp.Or(scope.Model, g.Model) != g.Model || cmp.Or(scope.Pack, g.Pack) != g.Pack || cmp.Or(scope.Class, g.Class) != g.Class
	})
	if len(fitting) == 0 {
		if scope != (Scope{Kind: scope.Kind}) {
			return scope, fault.New(fault.ClassNotFound, "no_labels", "There are no labels for this model, pack and class. Leave them out to see what there is.")
		}
		return Scope{Kind: scope.Kind, Model: modelInUse, Pack: packInUse}, nil
	}
	best := slices.MaxFunc(fitting, func(a, b Group) int { return a.Random - b.Random })
	if i := slices.IndexFunc(fitting, func(g Group) bool { return g.Model == modelInUse && g.Pack == packInUse }); i >= 0 {
		best = fitting[i]
	}
	scope.Model, scope.Pack = best.Model, best.Pack
	return scope, nil
}
