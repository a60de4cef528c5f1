package server

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/url"
	"os"
	"strings"

	"usher/cmd/usher/app"
	"usher/engine/access"
	"usher/engine/room"
	"usher/web/observe"
)

const defaultConfigFile = "usher.yaml"

// Settings are the flags of usher serve. Secrets have none, since other users can read a command line.
type Settings struct {
	Location
	Addr        string   `help:"The host and port to listen on." env:"USHER_ADDR" default:"127.0.0.1:8780"`
	PublicURL   string   `help:"Where people reach the server, for its links. Default: the address." env:"USHER_PUBLIC_URL" placeholder:"URL"`
	Config      string   `help:"Defaults for every room. Default: ./usher.yaml, if it exists." env:"USHER_CONFIG" placeholder:"FILE"`
	CORSOrigins []string `help:"Browser origins that may call the API." name:"cors-origins" env:"USHER_CORS_ORIGINS" placeholder:"ORIGIN"`
	JWKSURL     string   `help:"Also admit RS256 and ES256 tokens signed by the keys at this address." name:"jwks-url" env:"USHER_JWKS_URL" placeholder:"URL"`
	JWTIssuer   string   `help:"The iss claim of those tokens." name:"jwt-issuer" env:"USHER_JWT_ISSUER" placeholder:"ISS"`
	JWTAudience string   `help:"The aud claim of those tokens." name:"jwt-audience" env:"USHER_JWT_AUDIENCE" placeholder:"AUD"`
	Network
	LogLevel  slog.Level `help:"debug, info, warn or error." env:"USHER_LOG_LEVEL" default:"info"`
	LogFormat string     `help:"text or json." env:"USHER_LOG_FORMAT" default:"text" enum:"text,json"`

	// SessionCookie renames the console's cookie. Browsers share cookies between the ports of a host.
	SessionCookie string `kong:"-"`
}

func (s Settings) logger() *slog.Logger {
	options := &slog.HandlerOptions{Level: s.LogLevel}
	if s.LogFormat == "json" {
		return slog.New(observe.WithRequestIDs(slog.NewJSONHandler(os.Stderr, options)))
	}
	return slog.New(observe.WithRequestIDs(slog.NewTextHandler(os.Stderr, options)))
}

// appConfig checks every setting, so that a mistake is reported before anything starts.
func (s Settings) appConfig(version string) (config app.Config, err error) {
	config.Version, config.Command, config.SessionCookie = version, Command(), s.SessionCookie
	if _, _, err := net.SplitHostPort(s.Addr); err != nil {
		return config, fmt.Errorf("--addr %q is not a host and port, such as 127.0.0.1:8780 or :8780", s.Addr)
	}
	if s.PublicURL != "" {
		if config.PublicURL, err = origin("--public-url", s.PublicURL); err != nil {
			return config, err
		}
	}
	if config.CORSOrigins, err = corsOrigins(s.CORSOrigins); err != nil {
		return config, err
	}
	if config.Defaults, err = s.defaults(); err != nil {
		return config, err
	}
	if config.DataDir, err = s.Dir(); err != nil {
		return config, err
	}
	if config.Keys, err = s.keys(); err != nil {
		return config, err
	}
	if s.JWKSURL != "" {
		// Its keys are kept fresh for as long as the process lives.
		config.Keys.Provider, err = access.NewProvider(context.Background(), s.JWKSURL, s.JWTIssuer, s.JWTAudience)
	} else if s.JWTIssuer+s.JWTAudience != "" {
		err = errors.New("USHER_JWT_ISSUER and USHER_JWT_AUDIENCE apply only to the tokens of USHER_JWKS_URL, which is not set")
	}
	return config, err
}

func (s Settings) defaults() (*room.Defaults, error) {
	path := s.Config
	if _, err := os.Stat(defaultConfigFile); path == "" && err == nil {
		path = defaultConfigFile
	}
	return app.LoadDefaults(path, os.LookupEnv)
}

func corsOrigins(listed []string) ([]string, error) {
	var origins []string
	for _, each := range strings.Fields(strings.Join(listed, " ")) {
		if each != "*" {
			var err error
			if each, err = origin("USHER_CORS_ORIGINS", each); err != nil {
				return nil, err
			}
		}
		origins = append(origins, each)
	}
	return origins, nil
}

// origin returns an address as browsers write it: a scheme and a host, in lower case.
func origin(setting, address string) (string, error) {
	parsed, err := url.Parse(strings.TrimRight(strings.TrimSpace(address), "/"))
	if err != nil || (parsed.Scheme != "http" && parsed.Scheme != "https") || parsed.Host == "" || parsed.Path != "" || parsed.RawQuery != "" {
		return "", fmt.Errorf("%s: %q is not a scheme and a host with no path, such as https://usher.example.com", setting, address)
	}
	return parsed.Scheme + "://" + strings.ToLower(parsed.Host), nil
}
