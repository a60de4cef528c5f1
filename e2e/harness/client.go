package harness

import (
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"
	"github.com/tidwall/gjson"
)

// Client calls a server's API with one token. Bodies are JSON text, as users write them.
type Client struct {
	Token string
	// Header is added to every request.
	Header http.Header

	server *Server
}

// Admin is a client with the global admin role.
func (s *Server) Admin() Client {
	return s.WithToken(Token("admin-1", "", "admin"))
}

// As is a client with no global role: only the user's memberships count.
func (s *Server) As(user string) Client {
	return s.WithToken(Token(user, ""))
}

// WithToken is a client that sends this token, or none if it is empty.
func (s *Server) WithToken(token string) Client {
	return Client{Token: token, Header: http.Header{}, server: s}
}

// Env is the environment in which usher's client commands act as this client in a room.
func (c Client) Env(room string) []string {
	return []string{"USHER_URL=" + c.server.URL, "USHER_TOKEN=" + c.Token, "USHER_ROOM=" + room}
}

// Get sends a GET request.
func (c Client) Get(path string) Reply {
	c.server.t.Helper()
	return c.Do(http.MethodGet, path, "")
}

// Put sends a PUT request.
func (c Client) Put(path, body string) Reply {
	c.server.t.Helper()
	return c.Do(http.MethodPut, path, body)
}

// Post sends a POST request.
func (c Client) Post(path, body string) Reply {
	c.server.t.Helper()
	return c.Do(http.MethodPost, path, body)
}

// Do sends a request and ends the test if no reply comes.
func (c Client) Do(method, path, body string) Reply {
	c.server.t.Helper()
	reply, err := c.Try(method, path, body)
	must(c.server.t, err)
	return reply
}

// Try is Do for other goroutines and for servers that may be down. It follows no redirect.
func (c Client) Try(method, path, body string) (Reply, error) {
	request, err := http.NewRequest(method, c.server.URL+path, strings.NewReader(body))
	if err != nil {
		return Reply{}, err
	}
	request.Header = c.Header.Clone()
	if body != "" && request.Header.Get("Content-Type") == "" {
		request.Header.Set("Content-Type", "application/json")
	}
	if c.Token != "" {
		request.Header.Set("Authorization", "Bearer "+c.Token)
	}
	client := http.Client{Timeout: patience, CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}
	response, err := client.Do(request)
	if err != nil {
		return Reply{}, err
	}
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	if err == nil {
		err = holdToContract(request, response, string(text))
	}
	return Reply{Status: response.StatusCode, Header: response.Header, Body: string(text), request: method + " " + path, t: c.server.t}, err
}

// Reply is a server's whole answer.
type Reply struct {
	Status int
	Header http.Header
	Body   string

	request string
	t       testing.TB
}

// Want ends the test unless the reply has this status and contains each text.
func (r Reply) Want(status int, texts ...string) Reply {
	r.t.Helper()
	if r.Status != status {
		r.t.Fatalf("%s: status %d, want %d\n%s", r.request, r.Status, status, r.Body)
	}
	wantTexts(r.t, r.Body, texts)
	return r
}

// OK ends the test unless the status is 2xx.
func (r Reply) OK() Reply {
	r.t.Helper()
	if r.Status/100 != 2 {
		r.t.Fatalf("%s: status %d, want success\n%s", r.request, r.Status, r.Body)
	}
	return r
}

// Field is the value at a gjson path of the body, such as "decisions.0.verdict".
func (r Reply) Field(path string) gjson.Result {
	return gjson.Get(r.Body, path)
}

// WantField ends the test unless the value at path, as text, is want.
func (r Reply) WantField(path, want string) Reply {
	r.t.Helper()
	if got := r.Field(path); !got.Exists() || got.String() != want {
		r.t.Fatalf("%s: %s is %s, want %q\n%s", r.request, path, got.Raw, want, r.Body)
	}
	return r
}

// Decode reads JSON text, such as a reply's body or a command's output, as a T.
func Decode[T any](t testing.TB, text string) T {
	t.Helper()
	var value T
	if err := json.Unmarshal([]byte(text), &value); err != nil {
		t.Fatalf("%v\n%s", err, text)
	}
	return value
}

// JSON is the JSON text of a value: a request body, or a quoted string to put in one.
func JSON[T any](value T) string {
	text, err := json.Marshal(value)
	if err != nil {
		panic(err) // A test passed a value that JSON cannot hold.
	}
	return string(text)
}

// ShellCall is the body of a gate request for a shell command.
func ShellCall(command string) string {
	return `{"tool":"Bash","input":{"command":` + JSON(command) + `}}`
}

// Team is the settings of a room with one member in each role.
const Team = `{"members": [{"user": "member-1", "role": "member"}, {"user": "agent-1", "role": "agent"},
	{"user": "mod-1", "role": "mod"}, {"user": "room-admin-1", "role": "admin"}]}`
