package compare

import (
	"math/big"
	"regexp"
	"strings"
	"sync"
	"time"

	"github.com/tidwall/gjson"
)

// dimension says which quantities can be compared with each other.
type dimension int

const (
	number dimension = iota + 1
	duration
	clock
	date
	localTime
	zonedTime
)

const day = 24 * 60 * 60

// quantity is exact, so that 0.1 + 0.2 is at most 0.3. All but numbers are in seconds.
type quantity struct {
	dimension dimension
	size      *big.Rat
	// offset is the zone of a zonedTime, in seconds.
	offset int
}

var patterns = sync.OnceValue(func() (p struct{ number, part, iso *regexp.Regexp }) {
	p.number = regexp.MustCompile(`^[-+]?\d+(\.\d+)?(e[-+]?\d{1,2})?$`)
	p.part = regexp.MustCompile(`^(\d+(?:\.\d+)?) ?([a-z]+),? ?`)
	p.iso = regexp.MustCompile(`^p((?:[\d.]+[wd])*)(?:t((?:[\d.]+[hms])+))?$`)
	return p
})

// secondsIn is zero for an unknown unit. Months and years have no fixed length.
func secondsIn(unit string) int64 {
	switch strings.ToLower(unit) {
	case "s", "sec", "secs", "second", "seconds":
		return 1
	case "m", "min", "mins", "minute", "minutes":
		return 60
	case "h", "hr", "hrs", "hour", "hours":
		return 60 * 60
	case "d", "day", "days":
		return day
	case "w", "week", "weeks":
		return 7 * day
	}
	return 0
}

// read takes a bare number as a duration if unit is one.
func read(value gjson.Result, unit string) (quantity, bool) {
	const longest = 64
	text := strings.TrimSpace(value.Str)
	if value.Type == gjson.Number {
		text = value.Raw
	}
	if text == "" || len(text) > longest {
		return quantity{}, false
	}
	lower := strings.ToLower(text)
	if !patterns().number.MatchString(lower) {
		if q, ok := readDuration(lower); ok {
			return q, true
		}
		return readTime(text)
	}
	size, _ := new(big.Rat).SetString(lower) // The pattern admits only decimals.
	if seconds := secondsIn(unit); seconds > 0 {
		return quantity{dimension: duration, size: size.Mul(size, big.NewRat(seconds, 1))}, true
	}
	return quantity{dimension: number, size: size}, true
}

func readDuration(text string) (quantity, bool) {
	if iso := patterns().iso.FindStringSubmatch(text); iso != nil {
		text = iso[1] + iso[2]
	}
	total := new(big.Rat)
	for more := true; more; more = text != "" {
		part := patterns().part.FindStringSubmatch(text)
		if part == nil || secondsIn(part[2]) == 0 {
			return quantity{}, false
		}
		size, _ := new(big.Rat).SetString(part[1])
		total.Add(total, size.Mul(size, big.NewRat(secondsIn(part[2]), 1)))
		text = text[len(part[0]):]
	}
	return quantity{dimension: duration, size: total}, true
}

func readTime(text string) (quantity, bool) {
	for _, form := range []struct {
		layout    string
		dimension dimension
	}{
		{time.RFC3339, zonedTime}, {"2006-01-02T15:04Z07:00", zonedTime}, {"2006-01-02T15:04:05", localTime}, {"2006-01-02T15:04", localTime},
		{time.DateOnly, date}, {time.TimeOnly, clock}, {"15:04", clock},
	} {
		if t, err := time.Parse(form.layout, strings.Replace(text, " ", "T", 1)); err == nil {
			_, offset := t.Zone()
			size := big.NewRat(t.Unix(), 1)
			return quantity{form.dimension, size.Add(size, big.NewRat(int64(t.Nanosecond()), int64(time.Second))), offset}, true
		}
	}
	return quantity{}, false
}

// as gives a moment's own date or time of day, when that is what it is held against.
func (q quantity) as(wanted dimension) quantity {
	if q.dimension != localTime && q.dimension != zonedTime || wanted != date && wanted != clock {
		return q
	}
	seconds, _ := q.size.Float64()
	layout := map[dimension]string{date: time.DateOnly, clock: time.TimeOnly}[wanted]
	converted, _ := readTime(time.Unix(int64(seconds)+int64(q.offset), 0).UTC().Format(layout))
	return converted
}

// until is the duration between two moments. A time of day that is earlier is on the next day.
func (q quantity) until(end quantity) (quantity, bool) {
	if q.dimension != end.dimension || q.dimension < clock {
		return quantity{}, false
	}
	size := new(big.Rat).Sub(end.size, q.size)
	if q.dimension == clock && size.Sign() < 0 {
		size.Add(size, big.NewRat(day, 1))
	}
	return quantity{dimension: duration, size: size}, true
}
