package check

import (
	"github.com/go-json-experiment/json/jsontext"

	"usher/engine/kind"
	"usher/engine/systemone"
)

// object is a JSON object whose members a pack names, in order.
type object []member

type member struct {
	name  string
	value jsontext.Value
}

func put[T any](o *object, name string, value T) { *o = append(*o, member{name, kind.Result(value)}) }

// json needs no checks: each value was read as JSON, or encoded here.
func (o object) json() jsontext.Value {
	out := jsontext.Value{'{'}
	for i, m := range o {
		if i > 0 {
			out = append(out, ',')
		}
		out = append(append(append(out, systemone.Text(m.name)...), ':'), m.value...)
	}
	return append(out, '}')
}
