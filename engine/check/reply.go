package check

import (
	"cmp"
	"slices"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/tidwall/gjson"

	"usher/engine/check/passage"
	"usher/engine/decision"
	"usher/engine/kind"
	"usher/engine/pack"
)

// reply puts the caller's own words back into a result. An unrecorded decision may have none.
func (r *run) reply(recorded jsontext.Value) jsontext.Value {
	if recorded == nil {
		return nil
	}
	var reply object
	for name, value := range gjson.ParseBytes(recorded).ForEach {
		worded := jsontext.Value(value.Raw)
		if list, ok := r.pack.List(name.Str); ok {
			worded = r.wordItems(list, value)
		} else if i := slices.IndexFunc(r.pack.Report, func(e pack.Entry) bool { return e.Name == name.Str }); i >= 0 && value.Type != gjson.Null {
			worded = r.wordEntry(r.pack.Report[i], value)
		}
		reply = append(reply, member{name.Str, worded})
	}
	return reply.json()
}

func (r *run) wordEntry(e pack.Entry, value gjson.Result) jsontext.Value {
	labels := map[string]jsontext.Value{}
	for position, it := range r.items[r.pack.Uses[cmp.Or(e.Choice, e.Ranking)].OptionsFrom] {
		labels[it.option(position).Name] = it.label()
	}
	label := func(option gjson.Result) jsontext.Value {
		if given, ok := labels[option.Str]; ok {
			return given
		}
		return jsontext.Value(option.Raw)
	}
	switch {
	case e.Ranking != "":
		var ranking []Rank
		for _, rank := range value.Array() {
			ranking = append(ranking, Rank{label(rank.Get("option")), rank.Get("probability").Num})
		}
		return kind.Result(ranking)
	case e.Passing != "":
		list, _ := r.pack.List(e.Passing)
		var passing []jsontext.Value
		for _, position := range value.Array() {
			passing = append(passing, r.items[list.Each[0].In][position.Int()].label())
		}
		return kind.Result(passing)
	}
	return label(value)
}

func (r *run) wordItems(list pack.List, recorded gjson.Result) jsontext.Value {
	var all []jsontext.Value
	text := r.within(list)
	for _, it := range recorded.Array() {
		var worded object
		var about string
		for i, position := range it.Get("at").Array() {
			subject := r.items[list.Each[i].In][position.Int()]
			worded, about = append(worded, member{list.Each[i].Name, subject.label()}), passage.Plain(subject.value)
		}
		var quoted string
		for name, value := range it.ForEach {
			if name.Str == "span" {
				quoted = passage.Closest(text[value.Get("0").Int():value.Get("1").Int()], about)
			} else {
				worded = append(worded, member{name.Str, jsontext.Value(value.Raw)})
			}
		}
		if list.Within != "" {
			put(&worded, "passage", decision.Text(quoted))
		}
		all = append(all, worded.json())
	}
	return kind.Result(all)
}
