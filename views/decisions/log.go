package decisions

import (
	"net/url"
	"slices"
	"time"

	"github.com/a-h/templ"

	"usher/engine/decision"
	"usher/engine/kind"
	"usher/engine/room"
	"usher/engine/systemone/endpoint"
	"usher/views/ui"
)

// LogHref is a room's Room Decisions page.
func LogHref(r *room.Room) string { return ui.Path("rooms", r.ID, "decisions") }

// KindHref is the address of a kind's card, beside the log.
func KindHref(r *room.Room, kind string) string { return LogHref(r) + "#kind-" + kind }

// NewTokenHref is a room's Agents tab, with the form for a token open.
func NewTokenHref(r *room.Room) string {
	return ui.WithQuery(ui.Path("rooms", r.ID, "agents"), "new", "true")
}

// Href is the page of a decision.
func Href(r *room.Room, record *decision.Record) string {
	return ui.Path("rooms", r.ID, "decisions", record.ID.String())
}

// Kinds are the kinds of decision as one room has set them.
type Kinds []*kind.Setup

// Find returns nil for a kind that the server no longer has.
func (ks Kinds) Find(name string) *kind.Setup {
	if i := slices.IndexFunc(ks, func(s *kind.Setup) bool { return s.Kind.Name == name }); i >= 0 {
		return ks[i]
	}
	return nil
}

func (ks Kinds) title(name string) string {
	if setup := ks.Find(name); setup != nil {
		return setup.Kind.Title
	}
	return ui.Words(name)
}

// LogPage is Room Decisions.
type LogPage struct {
	Heading ui.Heading
	Room    *room.Room
	Kinds   Kinds
	// Query is the page's own query string, which Filter was read from.
	Query      url.Values
	Filter     decision.Filter
	Records    []*decision.Record
	NextCursor string
	// Chosen is the activity in the window that the viewer chose, and Week that in the last week.
	Chosen, Week Activity
	CanConfigure bool
	HasModel     bool
	LogActions   templ.Component
	// KindPanels and KindFields are what other areas add to each kind's card and form, by the kind's name.
	KindPanels map[string]templ.Component
	KindFields map[string][]templ.Component
}

// with is this page with some parameters changed.
func (p LogPage) with(pairs ...string) string {
	return ui.WithQuery(LogHref(p.Room)+"?"+p.Query.Encode(), pairs...)
}

func (p LogPage) filtered() bool { return p.Filter != decision.Filter{Limit: p.Filter.Limit} }

// newRowsHref asks how many decisions have come since the newest one shown.
func (p LogPage) newRowsHref() string {
	if len(p.Records) == 0 {
		return p.with()
	}
	return p.with("after", p.Records[0].ID.String())
}

func (p LogPage) windows() []ui.Link {
	var links []ui.Link
	for _, w := range Windows() {
		links = append(links, ui.Link{Label: w.Label, Href: p.with("window", w.Name), Current: w == p.Chosen.Window})
	}
	return links
}

func (p LogPage) chart() ui.Chart {
	if setup := p.Kinds.Find(p.Filter.Kind); setup != nil {
		return p.Chosen.Of(p.Filter.Kind).chart(setup.Pack.Verdicts)
	}
	return p.Chosen.Of(p.Filter.Kind).chart(nil)
}

func (p LogPage) simulated() bool {
	return p.Chosen.Simulated() || slices.ContainsFunc(p.Records, simulated)
}

func simulated(r *decision.Record) bool {
	return r.Score != nil && slices.ContainsFunc(r.Score.Trails, func(t decision.Trail) bool {
		return slices.ContainsFunc(t.Steps, endpoint.Step.Simulated)
	})
}

// menu is one filter of the log.
type menu struct {
	field   ui.Field
	options []ui.Option
}

func (p LogPage) menus() []menu {
	var kinds, verdicts, modes, models []ui.Option
	for _, setup := range p.Kinds {
		kinds = append(kinds, ui.Option{Value: setup.Kind.Name, Label: setup.Kind.Title})
		if p.Filter.Kind == "" || p.Filter.Kind == setup.Kind.Name {
			verdicts = append(verdicts, ui.Options(setup.Pack.Verdicts...)...)
			modes = append(modes, ui.Options(setup.Kind.Modes...)...)
		}
	}
	for _, m := range slices.Concat(p.Chosen.models(), p.Week.models()) {
		models = append(models, ui.Option{Value: m.model, Label: m.model})
	}
	return []menu{
		p.menu("kind", "Kind", kinds), p.menu("verdict", "Verdict", verdicts), p.menu("mode", "Mode", modes), p.menu("model", "Model", models),
		p.menu("outcome", "Outcome", ui.Options("approved", "denied", "escalated")),
	}
}

// menu offers each option once, and also whatever the address asks for.
func (p LogPage) menu(name, label string, options []ui.Option) menu {
	value := p.Query.Get(name)
	m := menu{field: ui.Field{Name: name, Label: label, Value: value}, options: []ui.Option{{Label: "Any"}}}
	for _, option := range append(options, ui.Option{Value: value, Label: value}) {
		if !slices.ContainsFunc(m.options, func(o ui.Option) bool { return o.Value == option.Value }) {
			m.options = append(m.options, option)
		}
	}
	return m
}

// localInput is a time as a datetime-local field takes it, in UTC.
func localInput(t time.Time) string {
	if t.IsZero() {
		return ""
	}
	return t.UTC().Format("2006-01-02T15:04:05")
}

func firstReason(r *decision.Record) string {
	if len(r.Reasons) == 0 {
		return ""
	}
	return r.Reasons[0].Message
}

// answeredBy names the model whose answer counted, if one did.
func answeredBy(r *decision.Record) string {
	if r.Score == nil {
		return ""
	}
	step, _, _ := r.Score.Source()
	return step.Model
}
