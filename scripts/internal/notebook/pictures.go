package notebook

import (
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"maps"
	"mime"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// pictureAddress has a group for each way to give one: ![](<a b>), ![](a), <img src=…>, and [label]: a.
var pictureAddress = regexp.MustCompile(`(?im)!\[(?:[^\[\]]|\[[^\]]*\])*\]\(\s*(?:<([^>\n]+)>|((?:[^\s()]|\([^\s()]*\))+))` +
	`|<img\b[^>]*?\ssrc\s*=\s*(?:"([^"]+)"|'([^']+)'|([^\s>]+))` +
	`|^ {0,3}\[[^\]]+\]:\s*(?:<([^>\n]+\.(?:png|jpe?g|gif|webp|bmp|svg))>|(\S+\.(?:png|jpe?g|gif|webp|bmp|svg)\b))`)

// Unescaped reads the %20 and the like in a file's name. A name such as "100%.png" stays as it is.
func Unescaped(name string) string {
	if plain, err := url.PathUnescape(name); err == nil {
		return plain
	}
	return name
}

var (
	attachmentUse = regexp.MustCompile(`attachment:(?:[^\s"'<>()]|\([^\s()]*\))+`)
	scheme        = regexp.MustCompile(`^(\w[\w+.-]+:|//)`)
)

// dropUnusedPictures is needed since a pasted picture stays in the file when the line that showed it has gone.
func (c Cell) dropUnusedPictures() {
	attachments, _ := c["attachments"].(map[string]any)
	uses := attachmentUse.FindAllString(c.Source(), -1)
	rewrite(c.Source(), pictureAddress, func(address string) string { // these may have spaces
		uses = append(uses, address)
		return address
	})
	maps.DeleteFunc(attachments, func(name string, _ any) bool {
		return !slices.ContainsFunc(uses, func(use string) bool { return Unescaped(use) == "attachment:"+Unescaped(name) })
	})
}

// attachPictures puts the local pictures of a text cell inside it. path is its notebook's.
func (c Cell) attachPictures(path string) (missing []error) {
	if c.Type() != "markdown" {
		return nil
	}
	attachments := map[string]any{}
	pasted, _ := c["attachments"].(map[string]any)
	maps.Copy(attachments, pasted)
	c.SetSource(rewrite(c.Source(), pictureAddress, func(address string) string {
		if scheme.MatchString(address) {
			return address
		}
		file := address
		if parsed, err := url.Parse(address); err == nil {
			file = parsed.Path
		}
		if !filepath.IsAbs(file) {
			file = filepath.Join(filepath.Dir(path), file)
		}
		media := mime.TypeByExtension(filepath.Ext(file))
		if !strings.HasPrefix(media, "image/") {
			missing = append(missing, fmt.Errorf("%s cannot go inside the notebook, as it is not a picture", address))
			return address
		}
		data, err := os.ReadFile(file)
		if err != nil {
			missing = append(missing, fmt.Errorf("the picture %s cannot go inside the notebook: %w", address, err))
			return address
		}
		encoded := base64.StdEncoding.EncodeToString(data)
		if media == "image/svg+xml" { // JupyterLab shows no attachment of this type
			return "data:" + media + ";base64," + encoded
		}
		name := fmt.Sprintf("%.6x%s", sha256.Sum256(data), filepath.Ext(file))
		attachments[name] = map[string]any{media: encoded}
		return "attachment:" + name
	}))
	if len(attachments) > 0 {
		c["attachments"] = attachments
	}
	return missing
}
