package store_test

import (
	"strings"
	"testing"

	"golang.org/x/sync/errgroup"

	"usher/store"
	"usher/store/storetest"
)

func TestReplicasCanMigrateAtTheSameMoment(t *testing.T) {
	url := storetest.EmptyURL(t)
	var replicas errgroup.Group
	for range 4 {
		replicas.Go(func() error {
			s, err := store.Open(t.Context(), url)
			if err != nil {
				return err
			}
			return s.Close()
		})
	}
	if err := replicas.Wait(); err != nil {
		t.Fatal(err)
	}
	var repeated int
	err := storetest.Connect(t, url).QueryRow(`SELECT count(*) - count(DISTINCT version_id) FROM goose_db_version`).Scan(&repeated)
	if err != nil || repeated != 0 {
		t.Fatalf("%d migrations ran twice, error %v", repeated, err)
	}
}

func TestSchemaOfANewerUsherIsRefused(t *testing.T) {
	url := storetest.URL(t)
	if _, err := storetest.Connect(t, url).Exec(`INSERT INTO goose_db_version (version_id, is_applied) VALUES (99999, true)`); err != nil {
		t.Fatal(err)
	}
	if _, err := store.Open(t.Context(), url); err == nil || !strings.Contains(err.Error(), "upgrade Usher") {
		t.Fatalf("got %v, want advice to upgrade", err)
	}
}

func TestOpenNeverQuotesThePassword(t *testing.T) {
	_, address, _ := strings.Cut(storetest.URL(t), "@")
	for name, url := range map[string]string{
		"wrong password":     "postgres://usher:marker-pw@" + address,
		"unescaped password": "postgres://usher:marker-pw%zz@" + address,
		"misspelt scheme":    "postgress://usher:marker-pw@" + address,
	} {
		if _, err := store.Open(t.Context(), url); err == nil || strings.Contains(err.Error(), "marker-pw") {
			t.Errorf("%s: got %v, want an error without the password", name, err)
		}
	}
}
