package object

import (
	"encoding/binary"
	"reflect"
	"strings"
	"testing"

	"github.com/zeebo/xxh3"
)

// sample is the object of: export const a = b.c, with b imported.
func sample() *Object {
	var o Object
	o.Imports = []Import{{Specifier: o.AddText("./b.js")}}
	o.Symbols = []Symbol{{Name: o.AddText("a"), Kind: Const}, {Name: o.AddText("b"), Value: o.AddText("b"), Kind: Imported}}
	o.Spans = make([]Span, 3)
	o.Exports = []Export{{Name: o.AddText("a")}}
	o.Refs = []Ref{{Role: Declare}, {Index: 1, Members: o.AddText("c"), Steps: 1}}
	o.Holes = []Hole{{None}, {0}, {1}, {1}}
	o.Places = []Place{{0, None, 4}, {0, None, 7}, {1, None, 8}, {1, None, 1}}
	o.Facts = []Fact{{Kind: Reads, Subject: 1}}
	o.Numbers, o.Code, o.Source = []uint32{0}, []byte("="), []byte(`"export const a = b.c"`)
	o.Parts = []Part{{Kind: ConstDecl, Holes: Range{0, 4}, Declares: Range{0, 1}}}
	o.Layouts = []Layout{{Code: Range{0, 1}, FirstName: None}}
	return o.Seal()
}

func TestRoundTrip(t *testing.T) {
	members, err := ReadArchive("a.jso", EncodeArchive([]Member{{"é/a.js", sample().Bytes()}}))
	if err != nil || len(members) != 1 || members[0].Path != "é/a.js" {
		t.Fatal(members, err)
	}
	loaded, err := Load(members[0].Data)
	if err != nil || !reflect.DeepEqual(loaded, sample()) {
		t.Fatal(loaded, err)
	}
	if got := loaded.Dump("a.js").Parts[0]; got.Code != "‹const› ‹a›=‹b.c›" || got.PureIf[0] != "b.c is readable" {
		t.Errorf("the part is dumped as %+v", got)
	}
}

// Padding would hold whatever was in memory, and make equal objects differ.
func TestRecordsHaveNoPadding(t *testing.T) {
	for _, field := range reflect.VisibleFields(reflect.TypeFor[Object]()) {
		record := field.Type
		if record.Kind() == reflect.Slice {
			record = record.Elem()
		}
		if packed := binary.Size(reflect.New(record).Interface()); packed != int(record.Size()) {
			t.Errorf("%s takes %d bytes, of which %d are fields", record, record.Size(), packed)
		}
	}
}

func TestDamageIsRefused(t *testing.T) {
	whole := EncodeArchive([]Member{{"a.js", sample().Bytes()}})
	read := func(data []byte) error {
		members, err := ReadArchive("a.jso", data)
		if err == nil && members[0].Path == "a.js" {
			_, err = Load(members[0].Data)
		}
		return err
	}
	for i := range whole {
		changed := append([]byte(nil), whole...)
		changed[i] ^= 0x10
		if isPath := i >= 16 && i < 20; read(whole[:i]) == nil || !isPath && read(changed) == nil {
			t.Errorf("damage at byte %d goes unnoticed", i)
		}
	}
	newer := append([]byte(nil), whole...)
	newer[4]++
	for want, data := range map[string][]byte{"truncated": whole[:30], "jsld did not write it": []byte("\x7fELF...."), "format version": newer} {
		if err := read(data); !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), "a.jso") {
			t.Errorf("%v should name the file and say %q", err, want)
		}
	}
}

// The checksum is set right, so that the fuzzer gets past it to the checks of the tables.
func FuzzLoad(f *testing.F) {
	f.Add(sample().Bytes())
	f.Fuzz(func(t *testing.T, data []byte) {
		if data = append([]byte(nil), data...); len(data) >= headerStart {
			binary.LittleEndian.PutUint64(data[8:], xxh3.Hash(data[headerStart:]))
		}
		if o, err := Load(data); err == nil && len(o.Dump("a.js").Parts) != len(o.Parts) {
			t.Error("the dump lost parts")
		}
	})
}

func FuzzReadArchive(f *testing.F) {
	f.Add(EncodeArchive([]Member{{"a.js", []byte("abc")}, {"b.js", nil}}))
	f.Fuzz(func(t *testing.T, data []byte) {
		if members, err := ReadArchive("a.jso", data); err == nil && len(EncodeArchive(members)) != len(data) {
			t.Error("the members do not account for the archive")
		}
	})
}
