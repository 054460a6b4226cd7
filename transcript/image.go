package transcript

// Image is a picture that was sent with a Prompt.
type Image struct {
	// ID names it to whoever can show it.
	ID   string `json:"id"`
	Type string `json:"type"`
}

// What one prompt can carry. An image fits one request to a host, and all of them one
// line to an agent, which is 10 MB of base64.
const (
	MaxImages      = 10
	MaxImageBytes  = 1_500_000
	MaxImagesBytes = 6_000_000
)

// ImageTypeBytes is how much of a file [ImageType] looks at.
const ImageTypeBytes = 12

// ImageType returns the media type of a PNG, JPEG, GIF or WebP file, from how it
// starts. For anything else, such as an SVG file, which can hold a script, it returns "".
func ImageType(data []byte) string {
	has := func(at int, mark string) bool {
		return len(data) >= at+len(mark) && string(data[at:at+len(mark)]) == mark
	}
	switch {
	case has(0, "\x89PNG\r\n\x1a\n"):
		return "image/png"
	case has(0, "\xff\xd8\xff"):
		return "image/jpeg"
	case has(0, "GIF87a"), has(0, "GIF89a"):
		return "image/gif"
	case has(0, "RIFF") && has(8, "WEBP"):
		return "image/webp"
	}
	return ""
}
