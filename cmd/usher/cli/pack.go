package cli

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"text/tabwriter"

	"github.com/go-json-experiment/json"

	"usher/engine/pack"
	"usher/engine/pack/shelf"
)

type packCommand struct {
	List packListCommand `cmd:"" default:"withargs" help:"List the packs, or the versions of one."`
	Get  packGetCommand  `cmd:"" help:"Print a pack's YAML, cases included."`
	Put  packPutCommand  `cmd:"" help:"Save a file as the next version of the pack that it names."`
}

func packPath(name string) string { return "/packs/" + url.PathEscape(name) }

func readPack(file string) (*pack.Pack, error) {
	source, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	if len(bytes.TrimSpace(source)) == 0 {
		return nil, fmt.Errorf("%s is empty; start from `usher pack get NAME`", file)
	}
	parsed, err := pack.Parse(source)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", file, err)
	}
	return parsed, nil
}

type packListCommand struct {
	Name string `arg:"" optional:"" help:"A pack's name."`
	output
	connection
}

func (l *packListCommand) Run(ctx context.Context) error {
	server, err := l.connect()
	if err != nil {
		return err
	}
	path := "/packs"
	if l.Name != "" {
		path = packPath(l.Name) + "/versions"
	}
	var list shelf.List
	if err := server.Call(ctx, http.MethodGet, path, nil, &list); err != nil {
		return err
	}
	if l.JSON {
		return printJSON(list)
	}
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "PACK\tKIND\tSAVED BY")
	for _, p := range list.Packs {
		fmt.Fprintf(table, "%s\t%s\t%s\n", p.Ref, p.Kind, cmp.Or(p.Author, "(built in)"))
	}
	return table.Flush()
}

type packGetCommand struct {
	Pack string `arg:"" help:"A pack's name, or NAME@VERSION."`
	connection
}

func (g *packGetCommand) Run(ctx context.Context) error {
	server, err := g.connect()
	if err != nil {
		return err
	}
	source, err := server.Stream(ctx, http.MethodGet, packPath(g.Pack), nil)
	if err != nil {
		return err
	}
	defer source.Close()
	_, err = io.Copy(os.Stdout, source)
	return err
}

type packPutCommand struct {
	File string `arg:"" help:"The pack's YAML."`
	output
	connection
}

func (p *packPutCommand) Run(ctx context.Context) error {
	parsed, err := readPack(p.File)
	if err != nil {
		return err
	}
	server, err := p.connect()
	if err != nil {
		return err
	}
	reply, err := server.Stream(ctx, http.MethodPut, packPath(parsed.Name), parsed.Source())
	if err != nil {
		return fmt.Errorf("%s: %w", p.File, err)
	}
	defer reply.Close()
	var saved shelf.Summary
	if err := json.UnmarshalRead(reply, &saved); err != nil {
		return err
	}
	if p.JSON {
		return printJSON(saved)
	}
	fmt.Println(saved.Ref)
	return nil
}
