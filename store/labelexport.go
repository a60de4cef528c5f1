package store

import (
	"context"
	"fmt"

	"github.com/go-json-experiment/json"
	"github.com/google/uuid"

	"usher/engine/calibrate/label"
	"usher/engine/decision"
	"usher/engine/decision/export"
)

// ReadLabels implements export.Store.
func (s *Store) ReadLabels(ctx context.Context, q export.LabelQuery) ([]export.Labelled, error) {
	var rows []struct {
		ID          uuid.UUID
		Record      document[*decision.Record]
		Label       document[label.Label]
		Late, Input []byte
	}
	// A score that came after the label is in the log until it is copied.
	err := s.db.SelectContext(ctx, &rows, `
		SELECT decision_id AS id, record,
		       coalesce(late_score, (SELECT body FROM decisions WHERE room_key = $1 AND id = decision_id AND seq = $6)) AS late,
		       (SELECT label FROM label_history h WHERE h.decision_id = l.decision_id ORDER BY seq DESC LIMIT 1) AS label,
		       (SELECT request FROM kept_inputs k WHERE k.room_key = $1 AND k.decision_id = l.decision_id AND l.decision_id > $5) AS input
		FROM (SELECT * FROM labels WHERE room_key = $1 AND ($2 = '' OR kind = $2) AND decision_id > $3 ORDER BY decision_id LIMIT $4) l
		ORDER BY decision_id`, q.RoomKey, q.Kind, q.After, q.Limit, q.InputsAfter, seqScore)
	if err != nil {
		return nil, fmt.Errorf("export labels: %w", err)
	}
	labels := make([]export.Labelled, len(rows))
	for i, row := range rows {
		record := row.Record.V
		record.ID, record.RoomKey = row.ID, q.RoomKey
		if row.Late != nil {
			if err := json.Unmarshal(row.Late, &record.Score); err != nil {
				return nil, fmt.Errorf("read the label of %s: %w", row.ID, err)
			}
		}
		labels[i] = export.Labelled{Record: record, Label: row.Label.V, Input: row.Input}
	}
	return labels, nil
}
