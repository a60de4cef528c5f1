package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"usher/cmd/usher/server"
	"usher/engine/access/keyring"
	"usher/engine/decision/audit"
)

type auditCommand struct {
	Verify auditVerifyCommand `cmd:"" help:"Find edited, deleted and inserted decisions."`
}

type auditVerifyCommand struct {
	Head []string `help:"A head printed by an earlier check, which the chain must still hold." placeholder:"HEAD"`
	output
	server.Location
}

func (*auditVerifyCommand) Help() string {
	return "Run it with the server's --data-dir, or its DATABASE_URL and USHER_JWT_SECRET. It exits 0 if the sealed log is intact, and 1 if not."
}

func (a *auditVerifyCommand) Run(ctx context.Context) error {
	report, err := a.verify(ctx)
	if err != nil {
		return err
	}
	if !a.JSON {
		printAudit(report)
	} else if err := printJSON(report); err != nil {
		return err
	}
	if !report.Intact {
		return exitDeny
	}
	return nil
}

func (a *auditVerifyCommand) verify(ctx context.Context) (_ *audit.Report, err error) {
	keys, err := a.Secrets()
	if err != nil {
		return nil, err
	}
	dir, err := a.Dir()
	if err != nil {
		return nil, err
	}
	db, err := a.OpenExisting(ctx)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, db.Close()) }()
	root, err := keyring.Read(ctx, db, keys.Own()...)
	if err != nil {
		return nil, err
	}
	chain, err := audit.New(db, root, dir)
	if err != nil {
		return nil, err
	}
	noted, err := chain.NotedHead()
	if err != nil {
		return nil, err
	}
	bar := progressbar.NewOptions(1, progressbar.OptionSetWriter(os.Stderr), progressbar.OptionSetDescription("Checking seals"),
		progressbar.OptionSetVisibility(term.IsTerminal(int(os.Stderr.Fd()))), progressbar.OptionClearOnFinish())
	return chain.Verify(ctx, append(a.Head, noted), func(done, total int64) {
		bar.ChangeMax64(total)
		_ = bar.Set64(min(done, total)) // A bar that cannot be drawn does not spoil the check.
	})
}

func printAudit(report *audit.Report) {
	if report.Intact {
		fmt.Println(green.on("intact"))
	} else {
		fmt.Println(red.on("tampered with"))
	}
	for _, problem := range report.Problems {
		fmt.Println(" ", problem.Message)
	}
	if more := report.ProblemCount - len(report.Problems); more > 0 {
		fmt.Printf("  and %d more\n", more)
	}
	if report.Head != "" {
		fmt.Printf("Sealed rows:    %d, up to %s\n", report.SealedRows, report.SealedUntil.Format(time.RFC3339))
	}
	fmt.Printf("Unsealed rows:  %d, not checked; a running server seals them within %.0f minutes\n", report.UnsealedRows, audit.Settle.Minutes()+1)
	if !report.KeptFrom.IsZero() {
		fmt.Printf("Retention:      removed what came before %s\n", report.KeptFrom.Format(time.RFC3339))
	}
	if report.Head != "" {
		fmt.Printf("Head:           %s\n", report.Head)
	}
}
