package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"os"
	"slices"
	"strings"
	"text/tabwriter"
	"time"

	"usher/engine/approval"
	"usher/engine/approval/held"
)

type approvalsCommand struct {
	List     approvalsListCommand   `cmd:"" default:"withargs" help:"List the approvals that wait in your rooms."`
	Show     approvalsShowCommand   `cmd:"" help:"Print an approval with its whole call."`
	Wait     approvalsWaitCommand   `cmd:"" help:"Wait until an approval is approved or denied."`
	Approve  approvalsAnswerCommand `cmd:"" help:"Let the call run, once."`
	Deny     approvalsAnswerCommand `cmd:"" help:"Refuse the call."`
	Escalate approvalsAnswerCommand `cmd:"" help:"Pass the call to the room's admins."`
	output
	connection
}

func (*approvalsCommand) Help() string {
	return `wait exits 0 for approved, 1 for denied or expired, and 2 if its timeout comes first. Waiting grants nothing:
the host then repeats its call with the approval's ID.

    usher approvals
    usher approvals deny ID --comment 'Use the staging database.'`
}

type approvalsListCommand struct {
	Resolved bool `help:"List the latest resolved approvals instead."`
}

func (l *approvalsListCommand) Run(ctx context.Context, parent *approvalsCommand) error {
	server, err := parent.connect()
	if err != nil {
		return err
	}
	query := url.Values{"room": {parent.Room}}
	if l.Resolved {
		query.Set("state", "resolved")
	}
	var all approval.Page
	for {
		page, err := server.Approvals(ctx, query)
		if err != nil {
			return err
		}
		all.Approvals, all.NextCursor = append(all.Approvals, page.Approvals...), page.NextCursor
		if page.NextCursor == "" || l.Resolved {
			break
		}
		query.Set("cursor", string(page.NextCursor))
	}
	if parent.JSON {
		return printJSON(all)
	}
	if len(all.Approvals) == 0 {
		fmt.Println("There is no approval for you to answer. Only a room's mods and admins see the list; an agent follows its own with `usher approvals wait`.")
		return nil
	}
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "ID\tSTATUS\tROOM\tFROM\tTOOL\tCALL")
	for _, a := range all.Approvals {
		fmt.Fprintln(table, held.Visible(strings.Join([]string{a.ID.String(), statusOf(a), a.RoomID, a.Requester, a.Subject(), string(a.Preview)}, "\t")))
	}
	return table.Flush()
}

type approvalID struct {
	ID string `arg:"" help:"The approval's ID."`
}

type approvalsShowCommand struct{ approvalID }

func (s *approvalsShowCommand) Run(ctx context.Context, parent *approvalsCommand) error {
	server, err := parent.connect()
	if err != nil {
		return err
	}
	return parent.print(server.Approval(ctx, s.ID, 0))
}

type approvalsWaitCommand struct {
	approvalID
	Timeout time.Duration `help:"Give up after this long. Default: when the approval expires." placeholder:"DURATION"`
}

func (w *approvalsWaitCommand) Run(ctx context.Context, parent *approvalsCommand) error {
	server, err := parent.connect()
	if err != nil {
		return err
	}
	if w.Timeout > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, w.Timeout)
		defer cancel()
	}
	a, err := server.AwaitApproval(ctx, w.ID)
	if errors.Is(err, context.DeadlineExceeded) && ctx.Err() != nil {
		return fmt.Errorf("no answer within %s", w.Timeout)
	}
	if err := parent.print(a, err); err != nil || a.Status == approval.Approved {
		return err
	}
	return exitDeny
}

type approvalsAnswerCommand struct {
	approvalID
	Comment string `help:"A note for the agent's host and the other approvers." placeholder:"TEXT"`
}

func (w *approvalsAnswerCommand) Run(ctx context.Context, parent *approvalsCommand) error {
	server, err := parent.connect()
	if err != nil {
		return err
	}
	word := map[*approvalsAnswerCommand]approval.Status{
		&parent.Approve: approval.Approved, &parent.Deny: approval.Denied, &parent.Escalate: approval.Escalated,
	}[w]
	return parent.print(server.AnswerApproval(ctx, w.ID, approval.Answer{Decision: word, Comment: w.Comment}))
}

func statusOf(a *approval.Approval) string {
	if a.Expired {
		return "expired"
	}
	return string(a.Status)
}

// print names every hidden character, which also keeps a call from sending the terminal commands.
func (c *approvalsCommand) print(a *approval.Approval, err error) error {
	if err != nil {
		return err
	}
	if c.JSON {
		return printJSON(a)
	}
	colour := cmp.Or(map[approval.Status]ink{approval.Approved: green, approval.Denied: red}[a.Status], yellow)
	fmt.Println(colour.on(statusOf(a)), held.Visible(fmt.Sprintf("%s from %s in %s", a.Subject(), a.Requester, a.RoomID)))
	for _, reason := range a.Reasons {
		fmt.Printf("  %s %s\n", held.Visible(reason.Message), faint.on("["+reason.Code+"]"))
	}
	var fields []held.Field
	if a.Call.Kind() == '{' {
		fields = slices.Concat(held.Fields(a.Call))
	}
	for _, field := range append(fields, held.Field{Name: "answered by", Text: string(cmp.Or(a.DecidedBy, a.EscalatedBy))}, held.Field{Name: "comment", Text: string(a.Comment)}) {
		if field.Text != "" {
			// Every further line is marked, so that a value cannot pose as another field.
			fmt.Println(" ", strings.ReplaceAll(bold.on(held.Visible(field.Name)+":")+" "+held.Visible(field.Text), "\n", "\n    │ "))
		}
	}
	fmt.Println(" ", faint.on(a.URL))
	return nil
}
