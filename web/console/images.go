package console

import (
	"encoding/base64"
	"encoding/json"
	"strings"

	"github.com/interlock/interlock/internal/wire"
	"github.com/interlock/interlock/transcript"
	"github.com/interlock/interlock/web/live"
)

// attachedPrefix and a session's id hold the ids of its draft's images, which the host keeps.
const attachedPrefix = "interlock.attached."

// images is the console's conversation.Images.
type images struct {
	socket *socket
	drafts *drafts
}

func (i images) Add(session string, data []byte) (transcript.Image, error) {
	return read(i.socket, wire.AddImage, wire.AddImageArgs{SessionID: session, Data: base64.StdEncoding.EncodeToString(data)})
}

// URL remembers the last few, since an image is drawn anew as it is sent and as its turn begins.
func (i images) URL(session string, image transcript.Image) (string, error) {
	d := i.drafts
	if url, known := d.urls[image.ID]; known {
		return url, nil
	}
	url, err := read(i.socket, wire.GetImage, wire.ImageArgs{SessionID: session, Image: image.ID})
	if err == nil {
		if d.urls == nil || len(d.urls) >= transcript.MaxImages {
			d.urls = map[string]string{}
		}
		d.urls[image.ID] = url
	}
	return url, err
}

func (i images) Discard(session string, image transcript.Image) {
	i.socket.notify(wire.DiscardImage.Call(wire.ImageArgs{SessionID: session, Image: image.ID}))
}

func (i images) Attached(session string) []transcript.Image { return i.drafts.of(session).images }

func (i images) SetAttached(session string, attached []transcript.Image) {
	i.drafts.setImages(session, attached)
}

func storedImages(session string) (attached []transcript.Image) {
	if stored := live.LocalStorage.Get(attachedPrefix + session); stored != "" && json.Unmarshal([]byte(stored), &attached) != nil {
		return nil
	}
	return attached
}

func (d *drafts) setImages(session string, attached []transcript.Image) {
	stored := ""
	if len(attached) > 0 {
		stored = string(wire.Encode(attached))
	}
	live.LocalStorage.Set(attachedPrefix+session, stored)
	d.of(session).images = attached
}

func imageIDs(attached []transcript.Image) string {
	ids := make([]string, len(attached))
	for i, image := range attached {
		ids[i] = image.ID
	}
	return strings.Join(ids, " ")
}
