package provider_test

import (
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"
	"github.com/tidwall/gjson"

	"usher/engine/support/outbound"
	"usher/engine/systemone"
	"usher/engine/systemone/provider"
)

// sent is a request as the endpoint saw it.
type sent struct {
	path   string
	header http.Header
	body   gjson.Result
}

// exchange sends a request to a server that gives a fixed reply.
func exchange(t *testing.T, target provider.Target, request systemone.Request, status int, reply string) (provider.Result, sent) {
	t.Helper()
	seen := make(chan sent, 1)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		seen <- sent{r.URL.Path, r.Header, gjson.ParseBytes(body)}
		w.WriteHeader(status)
		_, _ = io.WriteString(w, reply)
	}))
	defer server.Close()
	target.BaseURL = server.URL
	result := target.Send(t.Context(), outbound.NewClient(), request, nil)
	if len(seen) == 0 {
		t.Fatalf("nothing was sent: %v", result.Failure)
	}
	return result, <-seen
}

func requestOf(t *testing.T, text string) (request systemone.Request) {
	t.Helper()
	if err := json.Unmarshal([]byte(text), &request); err != nil {
		t.Fatal(err)
	}
	return request
}

func simpleRequest(t *testing.T) systemone.Request {
	return requestOf(t, `{"state": "text", "questions": {"q": {"type": "noul", "instructions": "So?"}}}`)
}

func codeOf(result provider.Result) string {
	if result.Failure == nil {
		return ""
	}
	return result.Failure.Code
}

// published reads a reply's answers without the code under test. It makes up the questions too,
// since many files do not have the request.
func published(root gjson.Result) (questions systemone.Questions, answers []systemone.Answer) {
	root.Get("answers").ForEach(func(key, value gjson.Result) bool {
		question := systemone.Question{Name: key.Str + value.Get("name").Str, Type: systemone.Type(value.Get("type").Str)}
		answer := systemone.Answer{Choice: value.Get("choice").Str, Score: value.Get("score").Num, Noul: value.Get("noul").Num + value.Get("probability").Num}
		if question.Type != systemone.Choice && question.Type != systemone.Score {
			question.Type = systemone.Noul
		} else {
			value.Get("probabilities").ForEach(func(option, p gjson.Result) bool {
				if p.IsObject() {
					option, p = p.Get("value"), p.Get("probability")
				}
				question.Options = append(question.Options, systemone.Option{Name: option.String(), Description: systemone.Text("an option")})
				answer.Probabilities = append(answer.Probabilities, systemone.Probability{Option: option.String(), P: p.Num})
				return true
			})
		}
		if confidence := value.Get("confidence"); confidence.Exists() {
			answer.Confidence = &confidence.Num
		}
		questions, answers = append(questions, question), append(answers, answer)
		return true
	})
	return questions, answers
}

func wantPublished(t *testing.T, format string, reply, root gjson.Result) {
	t.Helper()
	questions, answers := published(root)
	result, _ := exchange(t, provider.Target{Provider: format}, systemone.Request{State: systemone.Text("text"), Questions: questions}, http.StatusOK, reply.Raw)
	if result.Failure != nil || len(answers) == 0 || len(result.Answers) != len(answers) {
		t.Fatalf("got %+v", result)
	}
	if result.Model != root.Get("model").Str || result.Usage.InputTokens != root.Get("usage.input_tokens").Int() || result.Usage.OutputTokens != root.Get("usage.output_tokens").Int() {
		t.Errorf("the model is %q and usage %+v", result.Model, result.Usage)
	}
	for i, want := range answers {
		got := result.Answers[i]
		same := got.Noul == want.Noul && got.Score == want.Score && (got.Type != systemone.Choice || got.Choice == want.Choice) &&
			(got.Confidence == nil) == (want.Confidence == nil) && (got.Confidence == nil || *got.Confidence == *want.Confidence)
		for _, p := range want.Probabilities {
			read, found := got.Probabilities.Of(p.Option)
			same = same && found && read == p.P
		}
		if !same {
			t.Errorf("got %+v, want %+v", got, want)
		}
	}
}

func TestPublishedRepliesGiveTheirAnswersOrANamedFailure(t *testing.T) {
	data := os.Getenv("USHER_TEST_DATA")
	if data == "" {
		t.Skip("set USHER_TEST_DATA to a folder whose wire/ holds vendors' published replies")
	}
	files, _ := filepath.Glob(filepath.Join(data, "wire", "*.json"))
	if len(files) == 0 {
		t.Fatal("there are no replies in " + data)
	}
	// By a word in the file's name. A batch answers a request that Usher never makes.
	failures := map[string]string{
		"key": systemone.WrongKey, "too-large": systemone.InputTooLarge, "max-tokens": systemone.InputTooLarge, "refusal": systemone.Refused,
		"levels": systemone.Rejected, "string-detail": systemone.Rejected, "-422-": systemone.Rejected, "batch": systemone.NotSystemOne,
	}
	for _, file := range files {
		t.Run(filepath.Base(file), func(t *testing.T) {
			text, err := os.ReadFile(file)
			if err != nil {
				t.Fatal(err)
			}
			format, reply := gjson.GetBytes(text, "provider").Str, gjson.GetBytes(text, "response")
			root := reply
			for root.Get("result").Exists() {
				root = root.Get("result")
			}
			for _, item := range root.Get("results").Array() {
				wantPublished(t, format, item, item)
			}
			for word, code := range failures {
				if strings.Contains(filepath.Base(file), word) {
					request := simpleRequest(t)
					if questions, _ := published(root); len(questions) > 0 {
						request.Questions = questions
					}
					if result, _ := exchange(t, provider.Target{Provider: format}, request, int(gjson.GetBytes(text, "status").Int()), reply.Raw); codeOf(result) != code {
						t.Errorf("got %+v, want %s", result, code)
					}
					return
				}
			}
			wantPublished(t, format, reply, root)
		})
	}
}
