package export

import (
	"bytes"
	"encoding/hex"
	"slices"
	"strconv"
	"time"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/google/uuid"

	"usher/engine/decision"
	"usher/engine/systemone"
)

// withRequester is a row with every column.
type withRequester struct {
	decision.Decision
	Requester string `json:"requester"`
}

// The fields of withRequester, in order.
const (
	colID = iota
	colKind
	colMode
	colVerdict
	colReasons
	colResult
	colChecked
	colRecorded
	colAnswers
	colChoice
	colOptions
	colProbabilities
	colNoul
	colMargin
	colProfile
	colModel
	colModelVersion
	colCascadedFrom
	colPackVersion
	colLatencyMs
	colTwoKey
	colToolName
	colApprovalID
	colSessionID
	colRef
	colHumanOutcome
	colDecidedBy
	colDecidedAt
	colCreatedAt
	colRequester
	columnCount
)

var (
	jsonTrue    = []byte("true")
	jsonFalse   = []byte("false")
	noulOptions = []byte(`["` + systemone.True + `","` + systemone.False + `"]`)
)

// splicer makes a decision's public row out of pieces of its stored text, which is over ten times as fast as decoding
// the record and encoding its Decision. Record.Decision remains the definition: a property test holds the two equal.
type splicer struct {
	row [columnCount][]byte
	// made holds the values that are not in the stored text.
	made []byte

	// sources has each trail's last step that did not fail, and part and question point to the deciding answer.
	sources        []source
	part, question []byte
	distribution   systemone.Distribution
}

type source struct {
	part, profile, model, modelVersion, cascadedFrom, answers []byte
}

// splice returns a row that is valid until the next call.
func (p *splicer) splice(stored *Stored) [][]byte {
	*p = splicer{made: p.made[:0], sources: p.sources[:0], distribution: p.distribution}
	p.row[colChecked], p.row[colRecorded] = jsonFalse, jsonTrue
	p.set(colID, appendID(p.made, stored.ID))
	p.set(colCreatedAt, appendTime(p.made, decision.CreatedAt(stored.ID)))
	p.readRecord(&scanner{text: stored.Record})
	p.readScore(&scanner{text: stored.LateScore})
	p.describeSource()
	if human := stored.Human; human != nil {
		p.row[colHumanOutcome], p.row[colDecidedBy] = nonEmpty(systemone.Text(human.Outcome)), nonEmpty(systemone.Text(human.By))
		p.set(colDecidedAt, appendTime(p.made, human.At))
	}
	return p.row[:]
}

// set gives a column what was just appended to made.
func (p *splicer) set(column int, made []byte) {
	p.row[column], p.made = made[len(p.made):], made
}

func (p *splicer) readRecord(s *scanner) {
	for name := range s.members {
		switch string(name) {
		case `"kind"`:
			p.row[colKind] = s.value()
		case `"mode"`:
			p.row[colMode] = s.value()
		case `"verdict"`:
			p.row[colVerdict] = s.value()
		case `"reasons"`:
			p.row[colReasons] = s.value()
		case `"result"`:
			p.row[colResult] = s.value()
		case `"sessionId"`:
			p.row[colSessionID] = s.value()
		case `"requester"`:
			p.row[colRequester] = s.value()
		case `"ref"`:
			p.row[colRef] = s.value()
		case `"toolName"`:
			p.row[colToolName] = s.value()
		case `"approvalId"`:
			p.row[colApprovalID] = s.value()
		case `"twoKey"`:
			p.row[colTwoKey] = s.value()
		case `"packVersion"`:
			p.row[colPackVersion] = s.value()
		case `"latencyMs"`:
			p.row[colLatencyMs] = s.value()
		case `"score"`:
			p.readScore(s)
		default:
			s.value()
		}
	}
}

func (p *splicer) readScore(s *scanner) {
	for name := range s.members {
		switch string(name) {
		case `"trails"`:
			p.sources = p.sources[:0]
			for range s.elements {
				p.sources = append(p.sources, readTrail(s))
			}
		case `"checked"`:
			p.row[colChecked] = s.value()
		case `"choice"`:
			p.row[colChoice] = s.value()
		case `"deciding"`:
			for name := range s.members {
				switch value := s.value(); string(name) {
				case `"part"`:
					p.part = value
				case `"question"`:
					p.question = value
				}
			}
		default:
			s.value()
		}
	}
}

func readTrail(s *scanner) (standing source) {
	var part, previous []byte
	for name := range s.members {
		switch string(name) {
		case `"part"`:
			part = s.value()
		case `"steps"`:
			for range s.elements {
				step, failed := readStep(s)
				if step.cascadedFrom, previous = previous, step.profile; !failed {
					standing = step
				}
			}
		default:
			s.value()
		}
	}
	standing.part = part
	return standing
}

func readStep(s *scanner) (step source, failed bool) {
	for name := range s.members {
		switch value := s.value(); string(name) {
		case `"profile"`:
			step.profile = nonEmpty(value)
		case `"model"`:
			step.model = nonEmpty(value)
		case `"modelVersion"`:
			step.modelVersion = value
		case `"answers"`:
			step.answers = nonEmpty(value)
		case `"failure"`:
			failed = true
		}
	}
	return step, failed
}

func (p *splicer) describeSource() {
	if len(p.sources) == 0 {
		return
	}
	from := &p.sources[max(0, slices.IndexFunc(p.sources, func(s source) bool { return bytes.Equal(s.part, p.part) }))]
	p.row[colProfile], p.row[colModel], p.row[colModelVersion] = from.profile, from.model, from.modelVersion
	p.row[colCascadedFrom], p.row[colAnswers] = from.cascadedFrom, from.answers
	s := &scanner{text: from.answers}
	for question := range s.members {
		if bytes.Equal(question, p.question) {
			p.describeAnswer(s)
			return
		}
		s.value()
	}
}

func (p *splicer) describeAnswer(s *scanner) {
	for name := range s.members {
		switch value := s.value(); string(name) {
		case `"noul"`:
			answer := systemone.NoulAnswer("", number(value))
			p.row[colNoul], p.row[colOptions] = value, noulOptions
			both := append(append(p.made, `{"`+systemone.True+`":`...), value...)
			both = jsontext.AppendFloat(append(both, `,"`+systemone.False+`":`...), answer.Probabilities[1].P, 64)
			p.set(colProbabilities, append(both, '}'))
			p.set(colMargin, jsontext.AppendFloat(p.made, answer.Margin(), 64))
		case `"probabilities"`:
			p.row[colProbabilities], p.distribution = value, p.distribution[:0]
			options, each := p.made, &scanner{text: value}
			options = append(options, '[')
			for option := range each.members {
				options = append(append(options, option...), ',')
				p.distribution = append(p.distribution, systemone.Probability{P: number(each.value())})
			}
			p.set(colOptions, append(bytes.TrimSuffix(options, []byte(",")), ']'))
			p.set(colMargin, jsontext.AppendFloat(p.made, systemone.Answer{Probabilities: p.distribution}.Margin(), 64))
		}
	}
}

// nonEmpty turns an empty string or object into null.
func nonEmpty(value []byte) []byte {
	if len(value) == len(`""`) {
		return nil
	}
	return value
}

func number(value []byte) float64 {
	n, _ := strconv.ParseFloat(string(value), 64) // It was written from a float64.
	return n
}

func appendID(text []byte, id uuid.UUID) []byte {
	text = append(text, '"')
	for _, group := range [...][]byte{id[:4], id[4:6], id[6:8], id[8:10]} {
		text = append(hex.AppendEncode(text, group), '-')
	}
	return append(hex.AppendEncode(text, id[10:]), '"')
}

func appendTime(text []byte, t time.Time) []byte {
	return append(t.AppendFormat(append(text, '"'), time.RFC3339Nano), '"')
}
