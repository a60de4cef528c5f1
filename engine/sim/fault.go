package sim

import (
	"io"
	"net/http"
	"strings"
	"time"

	"usher/engine/systemone"
)

// Fault is a way for the endpoint to misbehave.
type Fault string

// The faults.
const (
	Hang        Fault = "hang"         // never answers
	Drip        Fault = "drip"         // sends a byte now and then, for ever
	Reset       Fault = "reset"        // drops the connection
	Redirect    Fault = "redirect"     // points to another path of its own
	Flood       Fault = "flood"        // sends 100 MB
	Omit        Fault = "omit"         // leaves out the first question's answer
	NaN         Fault = "nan"          // answers NaN
	Zeros       Fault = "zeros"        // gives every option of a choice or score no probability, and a noul none at all
	HTML        Fault = "html"         // answers with a web page
	Echo        Fault = "echo"         // refuses the request, and quotes it and its key
	ServerError Fault = "server_error" // 500
	RateLimit   Fault = "rate_limit"   // 429, with Retry-After: 1
)

// Faults lists them all.
func Faults() []Fault {
	return []Fault{Hang, Drip, Reset, Redirect, Flood, Omit, NaN, Zeros, HTML, Echo, ServerError, RateLimit}
}

// strike either spoils the reply, or answers in its place and reports true.
func (f Fault) strike(w http.ResponseWriter, r *http.Request, request systemone.Request, answered *reply) bool {
	first := request.Questions[0]
	switch f {
	case Omit:
		delete(answered.Answers, first.Name)
		return false
	case Zeros:
		for name, answer := range answered.Answers {
			for i := range answer.Probabilities {
				answer.Probabilities[i].P = 0
			}
			answer.Noul = nil
			answered.Answers[name] = answer
		}
		return false
	case Hang:
		<-r.Context().Done()
	case Drip:
		for write(w, " ") && http.NewResponseController(w).Flush() == nil && wait(r, 100*time.Millisecond) {
		}
	case Reset:
		panic(http.ErrAbortHandler)
	case Redirect:
		http.Redirect(w, r, "/elsewhere", http.StatusTemporaryRedirect)
	case Flood:
		megabyte := strings.Repeat(" ", 1_000_000)
		for sent := 0; sent < 100 && write(w, megabyte); sent++ {
		}
	case NaN:
		write(w, `{"model":"`+answered.Model+`","answers":{`+string(systemone.Text(first.Name))+`:{"type":"noul","noul":NaN}}}`)
	case HTML:
		write(w, "<!doctype html><title>Welcome</title>")
	case Echo:
		refuse(w, http.StatusUnprocessableEntity, "cannot use "+string(request.State)+" with "+r.Header.Get("Authorization"))
	case ServerError:
		refuse(w, http.StatusInternalServerError, "scripted failure")
	case RateLimit:
		w.Header().Set("Retry-After", "1")
		refuse(w, http.StatusTooManyRequests, "rate limit exceeded")
	default:
		return false
	}
	return true
}

func write(w io.Writer, text string) bool {
	_, err := io.WriteString(w, text)
	return err == nil
}
