package systemone

// Failure says why a model gave no usable answer and what to do about it. Its message is Usher's
// own text: it never holds input, a key or anything that an endpoint sent back.
type Failure struct {
	Code    string `json:"code"`
	Message string `json:"message"`
	// NamesQuestion is set on a message that only the room that asked may read.
	NamesQuestion bool `json:"-"`
}

// Fail returns a Failure.
func Fail(code, message string) *Failure { return &Failure{Code: code, Message: message} }

func (f *Failure) Error() string { return f.Message }

// The codes of a Failure.
const (
	// The endpoint was not reached.
	Unreachable    = "unreachable"
	UnknownHost    = "unknown_host"
	TLSFailed      = "tls_failed"
	AddressRefused = "address_refused"
	ConnectionLost = "connection_lost"
	TimedOut       = "timeout"
	Canceled       = "canceled"

	// The endpoint refused the call.
	Redirected    = "redirected"
	WrongKey      = "wrong_key"
	ModelNotFound = "model_not_found"
	ServerTooOld  = "server_too_old"
	InputTooLarge = "input_too_large"
	RateLimited   = "rate_limited"
	OutOfCredit   = "out_of_credit"
	Overloaded    = "overloaded"
	Rejected      = "request_rejected"
	ServerError   = "server_error"

	// The reply was unusable.
	NotSystemOne  = "not_system_one"
	ReplyTooLarge = "reply_too_large"
	MissingAnswer = "missing_answer"
	BadAnswer     = "bad_answer"
	Refused       = "refused"

	// Usher did not send the call, or stopped waiting for it.
	NoModel       = "no_model"
	NotAsked      = "not_asked"
	KeyNeeded     = "key_needed"
	Unsupported   = "unsupported"
	ExceedsBudget = "exceeds_budget"
	CircuitOpen   = "circuit_open"
	Loading       = "model_loading"
	Busy          = "busy"
)
