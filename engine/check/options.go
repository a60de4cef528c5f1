package check

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/tidwall/gjson"

	"usher/engine/check/compare"
	"usher/engine/fault"
	"usher/engine/systemone"
)

// None is the option that a choice gives when nothing that the caller offered fits.
const None = "none"

// option offers the item at a position. Options are recorded, so only a short name stands for itself.
func (i item) option(position int) systemone.Option {
	const longestName, mostWords = 48, 3
	option := systemone.Option{Name: strings.TrimSpace(cmp.Or(i.name, i.value.Str))}
	words := len(strings.Fields(option.Name))
	if isInput := i.name == "" && !i.isName && words > 1; isInput || words == 0 || words > mostWords || len(option.Name) > longestName {
		return systemone.Option{Name: "option_" + strconv.Itoa(position+1), Description: content(gjson.ParseBytes(i.shown()))}
	}
	if i.name != "" && !blank(i.value) {
		option.Description = content(i.value)
	}
	return option
}

// content is a value as the protocol takes it: text, an object or a list.
func content(value gjson.Result) jsontext.Value {
	if value.Type == gjson.JSON {
		return jsontext.Value(value.Raw)
	}
	return systemone.Text(value.String())
}

// offer puts the items before the question's own options, which give way to one of the same name and to the protocol's limit.
func offer(question systemone.Question, items []item) (systemone.Question, error) {
	own := question.Options
	question.Options = nil
	for i, it := range items {
		option := it.option(i)
		if _, taken := question.Option(option.Name); taken {
			return question, fault.Field(strconv.Itoa(i), "An earlier one has the same name. Rename one.")
		}
		question.Options = append(question.Options, option)
	}
	for _, option := range own {
		if _, taken := question.Option(option.Name); !taken && len(question.Options) < systemone.MaxOptions {
			question.Options = append(question.Options, option)
		}
	}
	if count := len(question.Options); count < 2 || count > systemone.MaxOptions {
		return question, fault.Field("", "A choice needs 2 to %d options, not %d.", systemone.MaxOptions, count)
	}
	return question, nil
}

// orderOf ranks the items by each quantity that they all have, as in {"cost": "b < a = c"}, so that the model need not.
func orderOf(items []item, wanted bool) (order object) {
	if !wanted || len(items) < 2 {
		return nil
	}
	values := make([]gjson.Result, len(items))
	for i, it := range items {
		values[i] = it.value
	}
	order.rank(items, "", values)
	return order
}

func (o *object) rank(items []item, path string, values []gjson.Result) {
	const mostQuantities = 32
	if values[0].IsObject() {
		members := make([]map[string]gjson.Result, len(values))
		for i, value := range values {
			members[i] = value.Map()
		}
		for name := range values[0].ForEach {
			inner := make([]gjson.Result, len(values))
			for i := range values {
				inner[i] = members[i][name.Str]
			}
			if len(*o) < mostQuantities && !slices.ContainsFunc(inner, blank) {
				o.rank(items, strings.TrimPrefix(path+"."+name.Str, "."), inner)
			}
		}
		return
	}
	var ranks []string
	for _, equal := range compare.Order(values) {
		names := make([]string, len(equal))
		for i, position := range equal {
			names[i] = items[position].option(position).Name
		}
		ranks = append(ranks, strings.Join(names, " = "))
	}
	if ranks != nil {
		put(o, cmp.Or(path, "value"), strings.Join(ranks, " < "))
	}
}
