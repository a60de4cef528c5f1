package cli

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"strconv"
	"strings"

	"github.com/aymanbagabas/go-udiff"
	"github.com/go-json-experiment/json"
	"golang.org/x/term"

	"usher/engine/approval/held"
	"usher/engine/client"
	"usher/engine/room/config"
)

type importCommand struct {
	File   *os.File `arg:"" help:"A file from 'usher export config', or - for standard input."`
	Prune  bool     `help:"Delete what the file does not name."`
	DryRun bool     `help:"Show the changes and make none." xor:"answer"`
	Yes    bool     `short:"y" help:"Make the changes without asking." xor:"answer"`
	output
	connection
}

func (i *importCommand) Run(ctx context.Context) error {
	file, err := readInput(i.File)
	if err != nil {
		return err
	}
	server, err := i.connect()
	if err != nil {
		return err
	}
	diff, err := i.send(ctx, server, file, "dryRun", "true")
	if err != nil {
		return err
	}
	if !i.JSON {
		printDiff(diff)
	}
	if len(diff.Changes) > 0 && !i.DryRun {
		if err := i.confirm(); err != nil {
			return err
		}
		if diff, err = i.send(ctx, server, file, "expect", diff.Digest); err != nil {
			return err
		}
	}
	if i.JSON {
		return printJSON(diff)
	} else if diff.Applied {
		fmt.Println(green.on("Imported."))
	}
	return nil
}

func (i *importCommand) send(ctx context.Context, server *client.Client, file []byte, option, value string) (*config.Diff, error) {
	query := url.Values{"prune": {strconv.FormatBool(i.Prune)}, option: {value}}
	reply, err := server.Stream(ctx, http.MethodPut, "/config?"+query.Encode(), file)
	if err != nil {
		return nil, err
	}
	defer reply.Close()
	var diff config.Diff
	if json.UnmarshalRead(reply, &diff) != nil || diff.Digest == "" {
		return nil, fmt.Errorf("the reply from %s is no diff; check the URL, then look again with --dry-run", server.Config().URL)
	}
	return &diff, nil
}

func (i *importCommand) confirm() error {
	if i.Yes {
		return nil
	}
	if i.JSON || !term.IsTerminal(int(os.Stdin.Fd())) {
		return errors.New("nothing was imported: add --yes to make the changes, or --dry-run only to see them")
	}
	fmt.Print("Make these changes? [y/N] ")
	answer, _ := bufio.NewReader(os.Stdin).ReadString('\n') // No answer is no.
	if answer = strings.ToLower(strings.TrimSpace(answer)); answer != "y" && answer != "yes" {
		return errors.New("nothing was imported")
	}
	return nil
}

func printDiff(diff *config.Diff) {
	for _, change := range diff.Changes {
		fmt.Println(bold.on(fmt.Sprintf("%s %s %s", change.Action, change.Type, change.Name)))
		before, after := change.Texts()
		// The first two lines name files.
		for n, line := range strings.Split(udiff.Unified("", "", before, after), "\n") {
			if n < 2 || line == "" || line[0] == '@' {
				continue
			}
			text := "  " + line[:1] + " "
			for run := range held.Runs(line[1:]) {
				text += run
			}
			fmt.Println(map[byte]ink{'+': green, '-': red, ' ': faint}[line[0]].on(text))
		}
	}
	for _, note := range diff.Notes {
		fmt.Println(yellow.on("Note:"), note)
	}
	if len(diff.Changes) == 0 {
		fmt.Println("Nothing to import: the server already has all that the file says.")
	} else {
		fmt.Println(diff.Summary() + ".")
	}
}
