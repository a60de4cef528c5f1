package check

import (
	"slices"
	"strconv"

	"github.com/tidwall/gjson"

	"usher/engine/fault"
	"usher/engine/pack"
	"usher/engine/systemone"
)

func (in *input) hasMedia() bool { return len(in.images) > 0 || in.audio != nil }

func (in *input) readMedia(p *pack.Pack, given map[string]gjson.Result) error {
	names := []string{"images"}
	// Beside a state, a lone image would otherwise go unseen, and the check would pass without it.
	if _, declared := p.Field("state"); declared || len(p.Input) == 0 && given["state"].Exists() {
		if _, taken := p.Field("image"); !taken {
			names = append(names, "image")
		}
	}
	for _, field := range p.Input {
		if field.Type == pack.Images {
			names = slices.Concat(names, []string{field.Name}, field.Also)
		}
	}
	for _, name := range slices.Compact(slices.Sorted(slices.Values(names))) {
		for i, value := range given[name].Array() {
			image, err := readMedium(value)
			if err != nil {
				return fault.Under(name+"."+strconv.Itoa(i), err)
			}
			in.images = append(in.images, image)
		}
	}
	for i, value := range given["audio"].Array() {
		if i > 0 {
			return fault.Field("audio", "A request takes one clip. Send each in a request of its own.")
		}
		audio, err := readMedium(value)
		if err != nil {
			return fault.Under("audio", err)
		}
		in.audio = &audio
	}
	return systemone.ValidateMedia(in.images, in.audio)
}

// readMedium takes a string, or one of the objects that models' APIs wrap it in.
func readMedium(value gjson.Result) (systemone.Media, error) {
	for _, path := range []string{"@this", "base64", "data", "url", "image_url.url", "input_audio.data", "source.data", "source.url"} {
		if text := value.Get(path); text.Type == gjson.String {
			return systemone.ParseMedia(text.Str)
		}
	}
	return systemone.Media{}, fault.Field("", "Send the file inline: base64 or a data URL, alone or as an object's data.")
}

// attached is the state of a request that has only media.
func attached() gjson.Result { return textValue("The input is attached.") }
