package cli

import (
	"errors"
	"slices"
	"strings"

	"usher/engine/client"
	"usher/engine/systemone"
)

// attachments is embedded by the commands that take media.
type attachments struct {
	Image []string `help:"An image file. Repeat it for more." placeholder:"FILE" sep:"none"`
	Audio string   `help:"A short sound file. Not together with images." placeholder:"FILE"`
}

func (a attachments) given() bool { return len(a.Image) > 0 || a.Audio != "" }

func (a attachments) read() (attached client.Attached, err error) {
	for _, name := range slices.Concat(a.Image, []string{a.Audio}) {
		if name == "" {
			continue
		}
		if strings.Contains(name, "://") {
			return attached, errors.New("images and audio are sent inline, never as URLs; download the file and name it")
		}
		content, err := readFile(name)
		if err != nil {
			return attached, err
		}
		if media := systemone.NewMedia(content); len(attached.Images) < len(a.Image) {
			attached.Images = append(attached.Images, media)
		} else {
			attached.Audio = &media
		}
	}
	return attached, nil
}
