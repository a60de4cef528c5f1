package provider

import (
	"cmp"
	"net/http"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/tidwall/gjson"

	"usher/engine/systemone"
)

// standard is TypeSafe's System One protocol, which most servers speak.
type standard struct{}

type standardRequest struct {
	Model     string              `json:"model,omitempty"`
	State     jsontext.Value      `json:"state"`
	Questions systemone.Questions `json:"questions"`
	Images    []string            `json:"images,omitempty"`
	Audio     string              `json:"audio,omitempty"`
	Files     []string            `json:"files,omitempty"`
	Assets    systemone.Assets    `json:"assets,omitzero"`
	KeepAlive string              `json:"keep_alive,omitempty"`
}

func (standard) trim(path string) string {
	return trimSuffixes(path, "/v1/systemone", "/v1", "/alpha/decisions") // The last is OpenRouter's other route.
}

func (standard) path(string) string { return "/v1/systemone" }

func (standard) encode(t Target, request systemone.Request, header http.Header) ([]byte, error) {
	body, err := newStandardRequest(t.Dialect, request)
	if err != nil {
		return nil, err
	}
	if len(body.Assets) > 0 {
		header.Set("TypeSafe-Danger-Zone-Images", "true")
	}
	body.Model = t.Model
	return json.Marshal(&body)
}

func newStandardRequest(dialect Dialect, request systemone.Request) (body standardRequest, err error) {
	if systemone.Absent(request.State) { // The media are all there is.
		request.State = systemone.Text("")
	}
	if dialect.Portable {
		request = portable(request)
	}
	body = standardRequest{State: request.State, Questions: request.Questions, KeepAlive: dialect.KeepAlive}
	if dialect.Media == "assets" && len(request.Images) > 0 {
		return body, body.attachAssets(request.Images)
	}
	for _, media := range request.Media() {
		switch {
		case dialect.Media == "base64":
			body.Images = append(body.Images, media.Base64())
		case request.Audio == nil:
			body.Images = append(body.Images, media.DataURL())
		case dialect.Media == "files":
			body.Files = append(body.Files, media.DataURL())
		default:
			body.Audio = media.DataURL()
		}
	}
	return body, nil
}

// attachAssets adds images in TypeSafe's way, in which the state must mention each one.
func (r *standardRequest) attachAssets(images []systemone.Media) (err error) {
	state := struct {
		State  jsontext.Value `json:"state"`
		Images []string       `json:"images"`
	}{State: r.State}
	for i, image := range images {
		if image.Ref == "" {
			image.Ref = "image_" + strconv.Itoa(i+1)
			state.Images = append(state.Images, image.Ref)
		}
		r.Assets = append(r.Assets, systemone.Asset{Ref: image.Ref, Type: "image", Format: strings.TrimPrefix(image.ContentType, "image/"), Data: image.Data})
	}
	if len(state.Images) > 0 {
		r.State, err = json.Marshal(state)
	}
	return err
}

// portable rewrites a request into the subset that the strictest servers accept: nothing blank,
// text in place of objects, and a noul's criteria either whole or left out.
func portable(request systemone.Request) systemone.Request {
	if request.State.Kind() == jsontext.KindString {
		request.State = textOr(request.State, "(empty)")
	}
	questions := make(systemone.Questions, len(request.Questions))
	for i, q := range request.Questions {
		questions[i] = systemone.Question{Name: q.Name, Type: q.Type, Instructions: textOr(q.Instructions, q.Name)}
		for _, option := range q.Options {
			if q.Type != systemone.Noul || !systemone.Absent(option.Description) {
				option.Description = textOr(option.Description, option.Name)
				questions[i].Options = append(questions[i].Options, option)
			}
		}
		if described := questions[i].Options; q.Type == systemone.Noul && len(described) == 1 {
			other := strconv.FormatBool(described[0].Name != systemone.True)
			questions[i].Options = append(questions[i].Options, systemone.Option{Name: other, Description: systemone.Text("Anything else.")})
		}
	}
	request.Questions = questions
	return request
}

func textOr(value jsontext.Value, fallback string) jsontext.Value {
	if text := systemone.Plain(value); strings.TrimSpace(text) != "" {
		return systemone.Text(text)
	}
	return systemone.Text(cmp.Or(strings.TrimSpace(fallback), "(empty)"))
}

func (standard) decode(body string) (reply, *systemone.Failure) {
	return standardReply(gjson.Parse(body))
}

func standardReply(root gjson.Result) (reply, *systemone.Failure) {
	answers := root.Get("answers")
	if !answers.IsObject() {
		return reply{}, notSystemOne()
	}
	return reply{root: root, answers: answers.Map(), parse: func(answer gjson.Result) (reported systemone.Reported, err error) {
		err = json.Unmarshal([]byte(answer.Raw), &reported)
		return reported, err
	}}, nil
}
