// Package client calls an Usher server from Go.
package client

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/go-json-experiment/json"
)

// DefaultURL is where usher serve listens unless told otherwise.
const DefaultURL = "http://127.0.0.1:8780"

const (
	// defaultTimeout is above the longest wait of any route.
	defaultTimeout = 2 * time.Minute
	maxReplyBytes  = 64 << 20
)

// ErrUnreachable marks a call that got no reply.
var ErrUnreachable = errors.New("no answer from Usher")

// Config says which server to call, and as whom. It is also the form of the login file.
type Config struct {
	// URL is DefaultURL if empty.
	URL   string `json:"url"`
	Token string `json:"token"`
	// Room is needed by the calls that concern a room.
	Room string `json:"room,omitzero"`
}

// Client is safe for concurrent use.
type Client struct {
	config Config
	http   *http.Client
}

// New checks the configuration. It makes no call.
func New(config Config) (*Client, error) {
	config.URL = tidyURL(config.URL)
	config.Token = tidyToken(config.Token)
	address, err := url.Parse(config.URL)
	if err != nil || (address.Scheme != "http" && address.Scheme != "https") || address.Host == "" ||
		address.User != nil || address.RawQuery != "" || address.Fragment != "" {
		return nil, fmt.Errorf("the server's URL must look like %s or https://usher.example.com", DefaultURL)
	}
	if strings.ContainsFunc(config.Token, func(r rune) bool { return r <= ' ' || r > '~' }) {
		return nil, errors.New("the token holds a space, a line break or another character that no token has; copy it again")
	}
	// A scan has many calls under way, and would otherwise open a connection for each.
	transport := &http.Transport{Proxy: http.ProxyFromEnvironment, MaxIdleConnsPerHost: 256, IdleConnTimeout: time.Minute, ForceAttemptHTTP2: true}
	return &Client{config: config, http: &http.Client{
		Transport: transport,
		// A redirect would turn a POST into a GET, or carry the call elsewhere.
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}}, nil
}

// tidyURL accepts an address copied from the browser, with a trailing slash or a console page.
func tidyURL(address string) string {
	address = cmp.Or(strings.TrimSpace(address), DefaultURL)
	if parsed, err := url.Parse(address); err == nil {
		if base, _, found := strings.Cut(parsed.Path+"/", "/console/"); found {
			address = (&url.URL{Scheme: parsed.Scheme, Host: parsed.Host, Path: base}).String()
		}
	}
	return strings.TrimRight(address, "/")
}

// Config returns the configuration in use, with its URL and token tidied.
func (c *Client) Config() Config { return c.config }

// RoomPath is the path of something in the client's room, such as RoomPath("decisions", "gate").
func (c *Client) RoomPath(segments ...string) (string, error) {
	if c.config.Room == "" {
		return "", errors.New("no room is chosen: set USHER_ROOM, or run `usher login --room ID`")
	}
	path := "/rooms/" + url.PathEscape(c.config.Room)
	for _, segment := range segments {
		path += "/" + url.PathEscape(segment)
	}
	return path, nil
}

// Error is a reply that is not a success.
type Error struct {
	Status  int    `json:"-"`
	Code    string `json:"error"`
	Message string `json:"message"`
}

func (e *Error) Error() string { return e.Message }

// Call sends body as JSON and decodes the reply into the value at into. Either may be nil.
// The error is an *Error if the server refused, and wraps ErrUnreachable if it did not answer.
func (c *Client) Call(ctx context.Context, method, path string, body, into any) error {
	if _, limited := ctx.Deadline(); !limited {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, defaultTimeout)
		defer cancel()
	}
	var payload []byte
	if body != nil {
		var err error
		if payload, err = json.Marshal(body); err != nil {
			return fmt.Errorf("encode the request: %w", err)
		}
	}
	reply, err := c.Stream(ctx, method, path, payload)
	if err != nil {
		return err
	}
	defer reply.Close()
	text, err := io.ReadAll(io.LimitReader(reply, maxReplyBytes))
	if err != nil {
		return c.unreachable(err)
	}
	if into != nil && json.Unmarshal(text, into) != nil {
		return fmt.Errorf("the reply from %s is not one of Usher's; check the URL", c.config.URL)
	}
	return nil
}

// CallRoom is Call for the RoomPath of some segments.
func (c *Client) CallRoom(ctx context.Context, method string, body, into any, segments ...string) error {
	path, err := c.RoomPath(segments...)
	if err != nil {
		return err
	}
	return c.Call(ctx, method, path, body, into)
}

// Stream is Call for a reply of any size or format. The caller closes it, and only ctx limits its time.
func (c *Client) Stream(ctx context.Context, method, path string, body []byte) (io.ReadCloser, error) {
	request, err := http.NewRequestWithContext(ctx, method, c.config.URL+path, bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	if body != nil {
		request.Header.Set("Content-Type", "application/json")
	}
	if c.config.Token != "" {
		request.Header.Set("Authorization", "Bearer "+c.config.Token)
	}
	response, err := c.http.Do(request)
	if err != nil {
		return nil, c.unreachable(errors.Unwrap(err))
	}
	if response.StatusCode/100 == 2 {
		return response.Body, nil
	}
	defer response.Body.Close()
	refusal := &Error{Status: response.StatusCode}
	if json.UnmarshalRead(io.LimitReader(response.Body, 1<<20), refusal) != nil || refusal.Message == "" {
		refusal.Message = fmt.Sprintf("%s answered %s; check that it is Usher's address", c.config.URL, response.Status)
	}
	return nil, refusal
}

func (c *Client) unreachable(cause error) error {
	return fmt.Errorf("%w at %s (%w); start it with `usher serve`, or correct the address", ErrUnreachable, c.config.URL, cause)
}

func tidyToken(token string) string {
	return strings.TrimPrefix(strings.TrimSpace(token), "Bearer ")
}
