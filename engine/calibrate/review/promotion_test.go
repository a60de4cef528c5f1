package review

import (
	"testing"

	"usher/engine/calibrate"
	"usher/engine/decision"
	"usher/engine/kind"
	"usher/engine/pack"
	"usher/engine/room"
)

func TestAKindIsCalibratedOnlyWhileAllThatWasCertifiedHolds(t *testing.T) {
	version := func(number string) *pack.Pack {
		return pack.MustParse([]byte("name: p\nversion: " + number + "\nquestions: {q: {type: noul, instructions: Is it so?}}\n"))
	}
	for name, test := range map[string]struct {
		change func(*Promotion, *kind.Setup)
		want   Status
	}{
		"nothing changes": {func(*Promotion, *kind.Setup) {}, Calibrated},
		"no certificate":  {func(p *Promotion, _ *kind.Setup) { p.Evidence.Certificates[0].Current.Certified = false }, Uncalibrated},
		"back in shadow":  {func(_ *Promotion, s *kind.Setup) { s.Layers[0].Mode = decision.Shadow }, Uncalibrated},
		"another margin":  {func(_ *Promotion, s *kind.Setup) { s.Layers[1].MarginMin = new(0.01) }, Uncalibrated},
		"another pack":    {func(_ *Promotion, s *kind.Setup) { s.Pack = version("2") }, Lapsed},
	} {
		setup := &kind.Setup{Kind: new(kind.Kind), Pack: version("1"), Layers: room.Layers{{Mode: decision.Enforce}}}
		p := &Promotion{MarginMin: kind.DefaultMarginMin, Evidence: &Trial{
			Pack: "p@1", Certificates: []calibrate.Certificate{{Current: calibrate.Effect{Certified: true}}},
		}}
		if test.change(p, setup); p.standing(setup).Status != test.want {
			t.Errorf("%s: got %s, want %s", name, p.standing(setup).Status, test.want)
		}
	}
}
