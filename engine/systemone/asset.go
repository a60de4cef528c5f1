package systemone

import (
	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// Asset is an image in TypeSafe's form, which the state or a question mentions by Ref.
type Asset struct {
	Ref    string `json:"-"`
	Type   string `json:"type"`
	Format string `json:"format,omitempty"`
	Data   []byte `json:"data_base64,omitempty"`
	// Part names the part of a multipart form that holds the data instead.
	Part string `json:"part,omitempty"`
}

// Assets is an object of assets by their Ref, in order.
type Assets []Asset

// Images returns the assets as a request's images.
func (assets Assets) Images() []Media {
	images := make([]Media, len(assets))
	for i, asset := range assets {
		images[i] = NewMedia(asset.Data)
		images[i].Ref = asset.Ref
	}
	return images
}

// MarshalJSONTo writes the object.
func (assets Assets) MarshalJSONTo(enc *jsontext.Encoder) error {
	return writeMembers(enc, assets, func(a Asset) string { return a.Ref }, func(a Asset) error { return json.MarshalEncode(enc, &a) })
}

// UnmarshalJSONFrom reads the object.
func (assets *Assets) UnmarshalJSONFrom(dec *jsontext.Decoder) error {
	*assets = nil
	return readMembers(dec, "Give an object that maps each name to {type, data_base64}.", func(ref string) error {
		var asset Asset
		err := json.UnmarshalDecode(dec, &asset)
		asset.Ref = ref
		*assets = append(*assets, asset)
		return err
	})
}
