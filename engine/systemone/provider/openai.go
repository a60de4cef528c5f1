package provider

import (
	"net/http"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/tidwall/gjson"

	"usher/engine/systemone"
)

// openAI is OpenAI's Decisions API: the same ideas as System One, in lists and under other names.
type openAI struct{}

const predicate systemone.Type = "predicate"

type openAIQuestion struct {
	Type         systemone.Type `json:"type"`
	Name         string         `json:"name"`
	Instructions string         `json:"instructions"`
	Choices      []openAIOption `json:"choices,omitempty"`
	Levels       []openAIOption `json:"levels,omitempty"`
}

type openAIOption struct {
	Value       string `json:"value,omitempty"`
	Label       string `json:"label,omitempty"`
	Description string `json:"description,omitempty"`
}

type openAIMessage struct {
	Role    string       `json:"role"`
	Content []openAIPart `json:"content"`
}

type openAIPart struct {
	Type     string `json:"type"`
	Text     string `json:"text,omitempty"`
	ImageURL string `json:"image_url,omitempty"`
}

func (openAI) trim(path string) string { return trimSuffixes(path, "/v1/decisions", "/v1") }

func (openAI) path(string) string { return "/v1/decisions" }

func (openAI) encode(t Target, request systemone.Request, _ http.Header) ([]byte, error) {
	input, err := openAIInput(request)
	if err != nil {
		return nil, err
	}
	questions := make([]openAIQuestion, len(request.Questions))
	for i, q := range request.Questions {
		questions[i] = newOpenAIQuestion(q)
	}
	return json.Marshal(&struct {
		Model     string           `json:"model"`
		Input     jsontext.Value   `json:"input"`
		Questions []openAIQuestion `json:"questions"`
	}{t.Model, input, questions})
}

func openAIInput(request systemone.Request) (jsontext.Value, error) {
	state := systemone.Plain(request.State)
	if len(request.Images) == 0 {
		return systemone.Text(state), nil
	}
	var parts []openAIPart
	if state != "" {
		parts = append(parts, openAIPart{Type: "input_text", Text: state})
	}
	for _, image := range request.Images {
		parts = append(parts, openAIPart{Type: "input_image", ImageURL: image.DataURL()})
	}
	return json.Marshal([]openAIMessage{{Role: "user", Content: parts}})
}

func newOpenAIQuestion(q systemone.Question) openAIQuestion {
	out := openAIQuestion{Type: q.Type, Name: q.Name, Instructions: systemone.Plain(q.Instructions)}
	if q.Type == systemone.Noul {
		out.Type = predicate
	}
	for _, option := range q.Options {
		description := systemone.Plain(option.Description)
		switch {
		case q.Type == systemone.Choice:
			out.Choices = append(out.Choices, openAIOption{Value: option.Name, Description: description})
		case q.Type == systemone.Score:
			out.Levels = append(out.Levels, openAIOption{Label: option.Name, Description: description})
		case description != "": // A predicate has no criteria of its own.
			out.Instructions += "\nAnswer " + option.Name + " if: " + description
		}
	}
	return out
}

func (openAI) decode(body string) (reply, *systemone.Failure) {
	root := gjson.Parse(body)
	list := root.Get("answers")
	if !list.IsArray() {
		return reply{}, notSystemOne()
	}
	answers := map[string]gjson.Result{}
	for _, answer := range list.Array() {
		name := answer.Get("name").Str
		if _, twice := answers[name]; twice {
			return reply{}, notSystemOne()
		}
		answers[name] = answer
	}
	return reply{root: root, answers: answers, parse: parseOpenAIAnswer}, nil
}

func parseOpenAIAnswer(raw gjson.Result) (systemone.Reported, error) {
	var answer struct {
		Type          systemone.Type `json:"type"`
		Probability   *float64       `json:"probability"`
		Choice        *string        `json:"choice"`
		Score         *float64       `json:"score"`
		Confidence    *float64       `json:"confidence"`
		Probabilities []struct {
			Value       jsontext.Value `json:"value"` // an option's name, or a level's number
			Probability *float64       `json:"probability"`
		} `json:"probabilities"`
	}
	err := json.Unmarshal([]byte(raw.Raw), &answer)
	reported := systemone.Reported{Type: answer.Type, Noul: answer.Probability, Choice: answer.Choice, Score: answer.Score, Confidence: answer.Confidence}
	if answer.Type == predicate {
		reported.Type = systemone.Noul
	}
	for _, p := range answer.Probabilities {
		if p.Probability != nil {
			reported.Probabilities = append(reported.Probabilities, systemone.Probability{Option: systemone.Plain(p.Value), P: *p.Probability})
		}
	}
	return reported, err
}
