package compile

import (
	"regexp"
	"slices"
	"strings"

	es "github.com/evanw/esbuild/jsld"
	"golang.org/x/net/html"

	"rules_jsld/toolchain/object"
)

// urlAttributes lists, for each element, the attributes that name a file to copy.
var urlAttributes = map[string][]string{
	"img": {"src", "srcset"}, "source": {"src", "srcset"}, "video": {"src", "poster"}, "audio": {"src"},
	"track": {"src"}, "input": {"src"}, "embed": {"src"}, "object": {"data"}, "script": {"src"},
	"image": {"href", "xlink:href"}, "use": {"href", "xlink:href"}, "link": {"href", "imagesrcset"},
}

var (
	linksToFile   = regexp.MustCompile(`(?i)\b(icon|manifest|preload|stylesheet)\b`)
	importsOfFile = regexp.MustCompile(`\b(?:import|from)\s*\(?\s*["']\.{1,2}/`)
	srcsetURL     = regexp.MustCompile(`(?:^|,)\s*([^\s,](?:\S*[^\s,])?)`)
)

// page is an HTML file on its way into an object. Only tags that name a local file are rewritten.
type page struct {
	*unit
	code []byte
	head int // where in code the head ends, once it has
}

func (u *unit) compilePage() {
	u.readText()
	u.out.Kind = object.HTML
	p := page{unit: u, head: -1}
	tokens := html.NewTokenizer(strings.NewReader(u.source.Contents))
	inlineModule := false
	for offset := 0; tokens.Next() != html.ErrorToken; {
		at := es.Range{Loc: es.Loc{Start: int32(offset)}, Len: int32(len(tokens.Raw()))}
		offset += int(at.Len)
		token, raw := tokens.Token(), u.source.TextForRange(at)
		if inlineModule && importsOfFile.MatchString(raw) {
			u.fail(at, "an inline script cannot import files of the bundle", `Move it to a file, and name that in <script type="module" src="…">.`)
		}
		isTag := token.Type == html.StartTagToken || token.Type == html.SelfClosingTagToken
		inlineModule = isTag && token.Data == "script" && attribute(token, "type") == "module"
		if p.head < 0 && (token.Type == html.EndTagToken && token.Data == "head" || isTag && token.Data == "body") {
			p.head = len(p.code)
		}
		if isTag && token.Data == "noscript" {
			tokens.NextIsNotRawText() // It holds tags, for a browser without scripts.
		} else if isTag {
			raw = p.tag(token, raw, at)
		}
		p.code = append(p.code, raw...)
	}
	u.addCode(object.Part{Kind: object.Markup}, nil, 0, p.code, plainGaps(p.code), es.Loc{})
}

// plainGaps finds the placeholders in a page.
func plainGaps(code []byte) (gaps []gap) {
	for at, b := range code {
		if b == placeholderMark {
			gaps = append(gaps, gap{at, at + placeholderSize, readPlaceholder(code[at:])})
		}
	}
	return gaps
}

func attribute(token html.Token, name string) string {
	for _, a := range token.Attr {
		if a.Key == name {
			return strings.TrimSpace(a.Val)
		}
	}
	return ""
}

func (p *page) hole(index uint32, role object.Role) string {
	return placeholder(p.addRef(refKey{kind: object.ImportRef, index: index, role: role}))
}

// tag returns a start tag with holes for the files that it names.
func (p *page) tag(token html.Token, raw string, at es.Range) string {
	relation := attribute(token, "rel")
	if token.Data == "link" && !linksToFile.MatchString(relation) {
		return raw
	}
	isScript := token.Data == "script" && attribute(token, "type") == "module"
	isEntry := isScript || token.Data == "link" && strings.EqualFold(relation, "stylesheet")
	request := func(kind object.ImportKind, url string) uint32 {
		var flags object.ImportFlags
		if isScript {
			flags = object.ModuleScript
		} else if url[0] == '/' {
			flags = object.Optional // The server may have it.
		}
		return p.addImport(kind, url, at, flags)
	}

	before, out, imports := "", "<"+token.Data, len(p.out.Imports)
	for _, a := range token.Attr {
		url, text := strings.TrimSpace(a.Val), html.EscapeString(a.Val)
		switch {
		case isEntry && (a.Key == "integrity" || a.Key == "type"):
			continue
		case !slices.Contains(urlAttributes[token.Data], a.Key) || !isLocalURL(url) && !strings.HasSuffix(a.Key, "srcset"):
		case isEntry:
			// One hole is the attributes that load the entry, and another the tags that it needs first.
			index := request(object.Entry, url)
			if nonce := attribute(token, "nonce"); nonce != "" {
				p.out.Imports[index].Attributes = p.out.AddText(` nonce="` + html.EscapeString(nonce) + `"`)
			}
			out += " " + p.hole(index, object.Read)
			if before = p.hole(index, object.Declare); p.head >= 0 {
				p.code = slices.Insert(p.code, p.head, []byte(before)...)
				p.head, before = p.head+len(before), ""
			}
			continue
		case strings.HasSuffix(a.Key, "srcset"):
			end := 0
			text = ""
			for _, match := range srcsetURL.FindAllStringSubmatchIndex(url, -1) {
				if candidate := url[match[2]:match[3]]; isLocalURL(candidate) {
					text += html.EscapeString(url[end:match[2]]) + p.hole(request(object.URL, candidate), object.Read)
					end = match[3]
				}
			}
			text += html.EscapeString(url[end:])
		default:
			text = p.hole(request(object.URL, url), object.Read)
		}
		out += " " + a.Key + `="` + text + `"`
	}
	if len(p.out.Imports) == imports {
		return raw
	}
	if token.Type == html.SelfClosingTagToken {
		out += "/"
	}
	return before + out + ">"
}
