package ui

import (
	"cmp"
	"fmt"
	"math"
	"net/url"
	"strconv"
	"strings"
	"time"
	"unicode"

	"mvdan.cc/sh/v3/syntax"
)

// Path builds a console URL from its segments, escaping each: Path("rooms", id, "members").
func Path(segments ...string) string {
	path := "/console"
	for _, segment := range segments {
		path += "/" + url.PathEscape(segment)
	}
	return path
}

// WithQuery adds parameters, as name and value in turn, to a URL. An empty value removes its parameter.
func WithQuery(href string, pairs ...string) string {
	path, raw, _ := strings.Cut(href, "?")
	query, _ := url.ParseQuery(raw) // A malformed parameter is left out.
	for i := 0; i+1 < len(pairs); i += 2 {
		query.Del(pairs[i])
		if pairs[i+1] != "" {
			query.Set(pairs[i], pairs[i+1])
		}
	}
	if len(query) == 0 {
		return path
	}
	return path + "?" + query.Encode()
}

// Count writes 12345 as "12,345".
func Count[N ~int | ~int64](n N) string {
	digits := strconv.FormatInt(int64(n), 10)
	for i := len(digits) - 3; i > 0 && digits[i-1] != '-'; i -= 3 {
		digits = digits[:i] + "," + digits[i:]
	}
	return digits
}

// Plural writes "1 room" or "3 rooms".
func Plural[N ~int | ~int64](n N, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return Count(n) + " " + noun
}

// Percent writes a share of one as "87%", with a decimal near either end. Only 0 and 1 read as "0%" and "100%".
func Percent(share float64) string {
	percent := share * 100
	switch {
	case percent > 0 && percent < 0.1:
		return "<0.1%"
	case percent > 99.9 && percent < 100:
		return ">99.9%"
	case percent < 10 || percent > 99:
		return Decimal(percent, 1) + "%"
	default:
		return Decimal(percent, 0) + "%"
	}
}

// Decimal writes a number with at most so many decimal places.
func Decimal(value float64, places int) string {
	scale := math.Pow10(places)
	return strconv.FormatFloat(math.Round(value*scale)/scale, 'f', -1, 64)
}

// Millis writes milliseconds as "0.42 ms", "180 ms" or "2.3 s".
func Millis(ms float64) string {
	switch {
	case ms >= 1000:
		return Decimal(ms/1000, 1) + " s"
	case ms >= 10:
		return Decimal(ms, 0) + " ms"
	default:
		return Decimal(ms, 2) + " ms"
	}
}

// Words turns an identifier such as secret_exposure or marginMin into "Secret exposure" or "Margin min".
func Words[S ~string](identifier S) string {
	if identifier == "ok" {
		return "OK"
	}
	var words strings.Builder
	var last rune
	for i, r := range string(identifier) {
		switch {
		case i == 0:
			words.WriteRune(unicode.ToUpper(r))
		case r == '_':
			words.WriteByte(' ')
		case unicode.IsUpper(r) && unicode.IsLower(last):
			words.WriteByte(' ')
			words.WriteRune(unicode.ToLower(r))
		default:
			words.WriteRune(r)
		}
		last = r
	}
	return words.String()
}

// ShellWord quotes text, if it needs it, so that a pasted command takes it as one word.
func ShellWord(text string) string {
	word, err := syntax.Quote(text, syntax.LangBash)
	if err != nil {
		return "''" // Only a NUL cannot be quoted, and no argument can hold one.
	}
	return word
}

// OrDash stands a dash in for a missing value.
func OrDash(text string) string { return cmp.Or(text, "–") }

// Timestamp writes a moment in full, in UTC.
func Timestamp(t time.Time) string { return t.UTC().Format("2 Jan 2006, 15:04:05 UTC") }

func relative(age time.Duration) string {
	var span string
	switch size := age.Abs(); {
	case size >= 24*time.Hour:
		span = fmt.Sprintf("%d d", size/(24*time.Hour))
	case size >= time.Hour:
		span = fmt.Sprintf("%d h", size/time.Hour)
	case size >= time.Minute:
		span = fmt.Sprintf("%d min", size/time.Minute)
	default:
		return "just now"
	}
	if age < 0 {
		return "in " + span
	}
	return span + " ago"
}

func initial(name string) string {
	for _, r := range name {
		return string(unicode.ToUpper(r))
	}
	return ""
}
