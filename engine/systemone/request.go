package systemone

import (
	"encoding/base64"
	"net/http"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"usher/engine/fault"
)

// MaxImages is the most images in one request.
const MaxImages = 16

// Request is a state and the questions asked about it. The profile supplies the model.
type Request struct {
	State     jsontext.Value `json:"state"`
	Questions Questions      `json:"questions"`
	Images    []Media        `json:"images,omitempty"`
	Audio     *Media         `json:"audio,omitzero"`
}

// Media returns the request's images, or its audio.
func (r Request) Media() []Media {
	if r.Audio != nil {
		return []Media{*r.Audio}
	}
	return r.Images
}

// Validate checks the request against the protocol.
func (r Request) Validate() error {
	if mediaOnly := Absent(r.State) && len(r.Media()) > 0; !mediaOnly && !isContent(r.State) {
		return fault.Field("state", "This is required, as text, an object or a list.")
	}
	if err := r.Questions.validate(maxRequestQuestions, 1); err != nil {
		return fault.Under("questions", err)
	}
	return ValidateMedia(r.Images, r.Audio)
}

// ValidateMedia checks that images are images, that audio is audio, and that only one of them is given.
func ValidateMedia(images []Media, audio *Media) error {
	switch {
	case len(images) > 0 && audio != nil:
		return fault.Field("audio", "Images and audio cannot share a request. Send them separately.")
	case len(images) > MaxImages:
		return fault.Field("images", "Give at most %d images, not %d.", MaxImages, len(images))
	case audio != nil && !strings.HasPrefix(audio.ContentType, "audio/"):
		return fault.Field("audio", "This is not a sound file. Send WAV or MP3, as base64 or a data URL.")
	}
	for i, image := range images {
		if !strings.HasPrefix(image.ContentType, "image/") {
			return fault.Field("images."+strconv.Itoa(i), "This is not an image. Send PNG, JPEG, WebP or GIF, as base64 or a data URL.")
		}
	}
	return nil
}

// Media is an image or a sound, held inline. In JSON it is a data URL or bare base64.
type Media struct {
	ContentType string
	Data        []byte
	// Ref is the name by which the text mentions it, if it does.
	Ref string
}

// NewMedia returns the contents of a file as Media, with the type that its first bytes show.
func NewMedia(data []byte) Media {
	return Media{ContentType: strings.Replace(http.DetectContentType(data), "audio/wave", "audio/wav", 1), Data: data}
}

// ParseMedia reads a data URL or bare base64. It refuses other URLs, which an endpoint would fetch.
func ParseMedia(text string) (Media, error) {
	var declared string
	if rest, isDataURL := strings.CutPrefix(text, "data:"); isDataURL {
		header, encoded, _ := strings.Cut(rest, ";base64,")
		declared, _, _ = strings.Cut(strings.ToLower(header), ";")
		text = encoded
	} else if strings.Contains(text, ":") {
		return Media{}, fault.Field("", "Images and audio must be inline data, not URLs. Send the file as base64 or a data URL.")
	}
	data, err := base64.RawStdEncoding.DecodeString(strings.TrimRight(text, "=\r\n"))
	if err != nil || len(data) == 0 {
		return Media{}, fault.Field("", "This is not base64. Send the file as base64, or as data:TYPE;base64,DATA.")
	}
	media := NewMedia(data)
	if declared != "" {
		media.ContentType = declared
	}
	return media, nil
}

// Base64 returns the bare encoding.
func (m Media) Base64() string { return base64.StdEncoding.EncodeToString(m.Data) }

// DataURL returns the encoding with its type.
func (m Media) DataURL() string { return "data:" + m.ContentType + ";base64," + m.Base64() }

// MarshalJSONTo writes a data URL.
func (m Media) MarshalJSONTo(enc *jsontext.Encoder) error {
	return enc.WriteToken(jsontext.String(m.DataURL()))
}

// UnmarshalJSONFrom reads a string with ParseMedia.
func (m *Media) UnmarshalJSONFrom(dec *jsontext.Decoder) (err error) {
	var text string
	if err = json.UnmarshalDecode(dec, &text); err == nil {
		*m, err = ParseMedia(text)
	}
	return err
}

// Usage counts the tokens of a call, under the protocol's names.
type Usage struct {
	InputTokens  int64 `json:"input_tokens"`
	OutputTokens int64 `json:"output_tokens"`
}

// Plus returns the usage of two calls together.
func (u Usage) Plus(other Usage) Usage {
	return Usage{u.InputTokens + other.InputTokens, u.OutputTokens + other.OutputTokens}
}
