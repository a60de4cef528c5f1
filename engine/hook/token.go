package hook

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"os"

	"github.com/go-json-experiment/json"

	"usher/engine/access"
	"usher/engine/client"
	"usher/engine/support/userfile"
)

// login is an agent's token as install saves it.
type login struct {
	client.Config
	// IssuedID names a token that install issued, and so may revoke.
	IssuedID string `json:"tokenId,omitzero"`
}

// agentLogin has a token issued for a host, unless the person's login is an agent's already.
func agentLogin(ctx context.Context, person *client.Client, status client.RoomStatus, host *Host) (login, error) {
	made := login{Config: person.Config()}
	if status.Can(access.Decide) && !status.Can(access.Approve) {
		return made, nil
	}
	if !status.Can(access.Configure) {
		return login{}, fmt.Errorf("only an admin of room %s can make an agent token: ask one for a token from the room's Agents page, and run this with it as USHER_TOKEN", made.Room)
	}
	request := struct {
		Agent string `json:"agent"`
	}{status.Subject + "-" + host.Name}
	var issued struct {
		ID    string `json:"id"`
		Token string `json:"token"`
	}
	err := person.CallRoom(ctx, http.MethodPost, request, &issued, "tokens")
	made.Token, made.IssuedID = issued.Token, issued.ID
	return made, err
}

// revoke ends a token that install issued. It reports false if that token is still valid.
func (l login) revoke(ctx context.Context) bool {
	if l.IssuedID == "" {
		return true
	}
	ctx, cancel := context.WithTimeout(ctx, errandTimeout)
	defer cancel()
	person, err := client.Find(client.Config{Room: l.Room})
	if err != nil || person.Config().URL != l.URL {
		return false
	}
	err = person.CallRoom(ctx, http.MethodDelete, nil, nil, "tokens", l.IssuedID)
	refusal, refused := errors.AsType[*client.Error](err)
	return err == nil || refused && refusal.Status == http.StatusNotFound
}

// replaceLogin saves the next login, if there is one, and revokes the one before.
func (s Site) replaceLogin(ctx context.Context, next login) (unrevoked string, err error) {
	var earlier login
	if content, err := os.ReadFile(s.loginFile); err == nil {
		_ = json.Unmarshal(content, &earlier) // A damaged file names no token to revoke.
	}
	if next.Token != "" {
		err = userfile.Write(s.loginFile, encode(next), userfile.Private)
	} else if exists(s.loginFile) {
		err = os.Remove(s.loginFile)
	}
	if err == nil && earlier.Token != next.Token && !earlier.revoke(ctx) {
		unrevoked = earlier.Room
	}
	return unrevoked, err
}
