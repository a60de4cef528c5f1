package api

import (
	"bytes"
	"io"
	"mime"
	"mime/multipart"
	"net/http"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/klauspost/compress/zstd"
	"github.com/labstack/echo/v4"

	"usher/engine/fault"
	"usher/engine/kind"
	"usher/engine/systemone"
	"usher/engine/systemone/dropin"
	"usher/engine/text/decode"
)

// protocolBody reads a request as JSON. TypeSafe's SDK compresses all but the smallest bodies
// where it can, and sends a request with images as a multipart form.
func (c Call) protocolBody() ([]byte, error) {
	request, limit := c.Request(), int64(dropin.MaxBody)
	switch request.Header.Get(echo.HeaderContentEncoding) {
	case "", "identity":
	case "zstd":
		const windowOfHTTP = 8 << 20 // RFC 9659
		decoder, err := zstd.NewReader(http.MaxBytesReader(c.Response().Writer, request.Body, limit), zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(windowOfHTTP))
		if err != nil {
			return nil, err
		}
		defer decoder.Close()
		// Text may shrink a lot and media hardly do, so a small body has no honest reason to grow huge.
		request.Body, limit = io.NopCloser(decoder), min(limit, kind.DefaultMaxBody+2*max(request.ContentLength, 0))
	default:
		return nil, fault.New(fault.ClassInvalid, "unsupported_encoding", "Send the body uncompressed, or with Content-Encoding: zstd.")
	}
	body, err := c.Body(limit)
	if mediaType, parameters, _ := mime.ParseMediaType(request.Header.Get(echo.HeaderContentType)); err == nil && mediaType == echo.MIMEMultipartForm {
		return inlineParts(multipart.NewReader(bytes.NewReader(body), parameters["boundary"]))
	}
	return body, err
}

// inlineParts returns the part named "request", with each asset's data in place of the name of its part.
func inlineParts(form *multipart.Reader) ([]byte, error) {
	parts := map[string][]byte{}
	for count := 0; ; count++ {
		part, err := form.NextPart()
		if err == io.EOF { //nolint:errorlint // A form that breaks off wraps EOF; only the bare one is its end.
			break
		}
		if err == nil {
			parts[part.FormName()], err = io.ReadAll(part)
		}
		if err != nil || count > systemone.MaxImages {
			return nil, fault.New(fault.ClassInvalid, "malformed_form", "Send a whole form, with a part named request and at most %d images.", systemone.MaxImages)
		}
	}
	var request struct {
		Assets systemone.Assets `json:"assets"`
		Rest   jsontext.Value   `json:",embed"`
	}
	if err := decode.Request(parts["request"], &request); err != nil {
		return nil, fault.Under("request", err)
	}
	for i, asset := range request.Assets {
		request.Assets[i].Data, request.Assets[i].Part = parts[asset.Part], ""
		delete(parts, asset.Part) // One part must not be written out many times.
	}
	return json.Marshal(&request)
}
