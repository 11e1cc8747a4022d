package gradebook

import (
	"fmt"
	"strings"
	"testing"
)

func TestSenders(t *testing.T) {
	for paths, want := range map[string]string{
		"Zoë Ng_17_assignsubmission_file/a/hw.ipynb":                   "Zoë Ng (17) Zoë Ng_17_assignsubmission_file_/feedback",
		"all/Zoë Ng_17_assignsubmission_onlinetext_/onlinetext.html":   "Zoë Ng (17) Zoë Ng_17_assignsubmission_file_/feedback",
		"Zoë Ng_17_assignsubmission_file_hw_1_2_.ipynb":                "Zoë Ng (17) Zoë Ng_17_assignsubmission_file_/feedback",
		"A_1_assignsubmission_file/B_2_assignsubmission_file/hw.ipynb": "A (1) A_1_assignsubmission_file_/feedback",
		"Default group_assignsubmission_file/hw.ipynb":                 "Default group Default group__assignsubmission_file_/feedback",
		"ngzoë_17_900_hw_3_4_-1.ipynb":                                 "ngzoë (17) ngzoë_17_900_feedback",
		"ng_zoë_LATE_17_900_B_2_assignsubmission_file_hw.ipynb":        "ng_zoë (17) late ng_zoë_LATE_17_900_feedback",
		"ngzoë_17_text.html":                                           "ngzoë (17) ngzoë_17_textfeedback",
		"all/a_1_8_hw.zip/b_2_9_hw.ipynb|all/c_3_7_hw.ipynb":           "a (1) a_1_8_feedback|c (3) c_3_7_feedback",
		"anon_12345_900_hw.ipynb|LATE_anon_23456_901_hw.ipynb":         "|",
		"a/hw_2026_12_final.ipynb|b/hw_2026_12_final.ipynb":            "|",
		"a_2026_12_final.ipynb|b_2026_12_final.ipynb":                  "|",
	} {
		var got []string
		for _, s := range Senders("class.zip", strings.Split(paths, "|")) {
			got = append(got, strings.TrimSpace(s.String()+map[bool]string{true: " late"}[s.Late]+" "+s.Page))
		}
		if strings.Join(got, "|") != want {
			t.Errorf("%s: got %q, want %q", paths, got, want)
		}
	}
}

const (
	moodle = "Identifier,Full name,Status,Group,Grade,Maximum grade,Last modified (grade)\n" +
		"Participant 1,Zoë Ng,Submitted,Team A,%s,13.00,-\nParticipant 2,O'Neil Bo,Submitted,Team A,4.00,13.00,-\n"
	canvas = "LastName,FirstName,ID,Section,Week 1 (71),Final Score\n    Points Possible,,,,13.00,(read only)\nNg,Zoë,1,A,%s,\nO'Neil,Bo,2,A,4.00,\n"
)

func TestUploadChangesOnlyTheTotals(t *testing.T) {
	for name, c := range map[string]struct{ roster, column, want string }{
		"Moodle": {roster: moodle},
		"Moodle in German": {roster: "\ufeffID,\"Vollständiger Name\",Status,Bewertung,Bestwertung,Zuletzt geändert\r\n" +
			"Teilnehmer/in1,\"Zoë Ng\",Abgegeben,%s,\"13,00\",-\r\nTeilnehmer/in2,Bo,Abgegeben,\"13,00\",\"13,00\",-\r\n"},
		"Moodle in French":           {roster: "Identifiant,Nom complet,Statut,Note,Note maximale,Modifié\nParticipant 1,Zoë Ng,Remis,%s,\"13,00\",-\n", column: "Note"},
		"Moodle, with moved columns": {roster: "Grade,Full name,Maximum grade,Identifier,Last modified (grade)\n%s,Zoë Ng,13,Participant 1,-"},
		"Moodle, from a spreadsheet": {roster: "Identifier;Full name;Grade;Maximum grade;Last modified (grade);Feedback comments\nParticipant 1;Ng, Zoë;%s;13,00;-\n",
			want: "Identifier,Full name,Grade,Maximum grade,Last modified (grade),Feedback comments\nParticipant 1,\"Ng, Zoë\",7.5,\"13,00\",-,\n"},
		"Canvas":            {roster: canvas},
		"Canvas, by number": {roster: canvas, column: "week 1 (71)"},
		"Canvas in German": {roster: "Student,ID,Section,Woche (7)\n  Points Possible,,,\"13,00\"\n\"Ng, Zoë\",1,A,%s\n",
			want: "Student,ID,Section,Woche (7)\n  Points Possible,,,\"13,00\"\n\"Ng, Zoë\",1,A,\"7,5\"\n"},
		"her own":           {roster: "Class of 2026\n\nname,Id,week1\nZoë Ng,1,%s\n,,\n", column: "Week1"},
		"ids alone":         {roster: "id\n1%s\n2\n", want: "id,points\n1,7.5\n2,\n"},
		"her own in German": {roster: "id;name%s\n1;Ng, Zoë\n", want: "id;name;points\n1;Ng, Zoë;7,5\n"},
	} {
		t.Run(name, func(t *testing.T) {
			roster, err := ReadRoster(saved(t, fmt.Sprintf(c.roster, "")))
			must(t, err)
			upload, err := roster.PlanUpload(c.column, 13)
			must(t, err)
			zoe, err := roster.Identify(Student{"ngzoe\u0308", "1"})
			must(t, err)
			if c.want == "" {
				c.want = fmt.Sprintf(c.roster, "7.5")
			}
			if got, filled, remarks := upload.Fill(map[string]float64{zoe.ID: 7.5}); string(got) != c.want || filled != 1 || remarks != nil {
				t.Errorf("got %q, %d, %q\nwant %q", got, filled, remarks, c.want)
			}
		})
	}
}

func TestUploadTellsOfCellsThatHeldSomething(t *testing.T) {
	roster, err := ReadRoster(saved(t, fmt.Sprintf(canvas, "EX")))
	must(t, err)
	upload, err := roster.PlanUpload("", 13)
	must(t, err)
	got, _, remarks := upload.Fill(map[string]float64{"1": 3, "2": 5})
	wantIn(t, string(got), "1,A,EX,\nO'Neil,Bo,2,A,5,\n")
	wantIn(t, remarks, "Ng, Zoë (1) keeps the roster's EX, in place of a total of 3. O'Neil, Bo (2) gets 5 in place of the roster's 4.00.")
}

func TestABadRosterNamesItsFault(t *testing.T) {
	for want, c := range map[string]struct{ roster, column string }{
		`"Grade" is out of 100.00, and the master is out of 13`: {roster: strings.ReplaceAll(moodle, "13.00", "100.00")},
		`"Week 1 (71)" is out of 10.00, and the master is out`:  {roster: strings.ReplaceAll(canvas, "13.00", "10.00")},
		`there is no maximum grade`:                             {roster: strings.NewReplacer("Maximum grade", "Scale", "13.00", "Pass").Replace(moodle)},
		`Give --column one of ["Week 1 (71)" "Week 2 (72)"]`:    {roster: strings.Replace(canvas, "Final Score", "Week 2 (72)", 1)},
		`"Final Score" is not the name of just one`:             {canvas, "Final Score"},
		`it says who the student is`:                            {"id,name\n1,Zoë%s\n", "id"},
		`rows 2 and 3 have the same id, "1"`:                    {roster: "id\n1\n1%s\n"},
		`the line ends of an old Macintosh`:                     {roster: "id,name\r1,Zoë%s\r"},
		`is not a CSV file in UTF-8`:                            {roster: "PK\x03\x04\x89%s"},
		`it has no column "id"`:                                 {roster: "number,name%s\n"},
		`row 2, column B: it is not UTF-8`:                      {roster: "id,name\n1,Zo\xeb%s\n"},
	} {
		roster, err := ReadRoster(saved(t, fmt.Sprintf(c.roster, "")))
		if err == nil {
			_, err = roster.PlanUpload(c.column, 13)
		}
		wantIn(t, err, want)
	}
}

func TestAMarkGoesOnlyToAStudentWhoseNameAndIDAgree(t *testing.T) {
	const anonymous = "Identifier,Status,Grade,Maximum grade,Last modified (grade)\nParticipant 1,Submitted,%s,13.00,-\n"
	for _, c := range []struct {
		roster string
		sender Student
		want   string
	}{
		{moodle, Student{"ONeil Bo", "2"}, "O'Neil Bo (2) <nil>"},
		{moodle, Student{"Zo├½ Ng", "1"}, "Zoë Ng (1) <nil>"},
		{moodle, Student{"Team A", "1"}, "disagree"},
		{moodle, Student{"Zoë Ng", "2"}, "disagree"},
		{moodle, Student{"Zoë Ng", "3"}, "not on the roster"},
		{moodle, Student{"Default group", ""}, "not on the roster"},
		{canvas, Student{"teama", "1"}, "disagree"},
		{canvas, Student{"", "1"}, "disagree"},
		{"id,name\n1,王伟%s\n", Student{"李娜", "1"}, "disagree"},
		{anonymous, Student{"Participant", "1"}, "Participant (1) <nil>"},
		{anonymous, Student{"Team A", "1"}, "disagree"},
	} {
		roster, err := ReadRoster(saved(t, fmt.Sprintf(c.roster, "")))
		must(t, err)
		wantIn(t, fmt.Sprintln(roster.Identify(c.sender)), c.want)
	}

	roster, err := ReadRoster(saved(t, "id\ns1\ns12\n"))
	must(t, err)
	for path, want := range map[string]string{"S12/hw": "s12 <nil>", "class/s1": "s1 <nil>", "s123/hw": "nobody", "s1/s12": "both s1 and s12"} {
		wantIn(t, fmt.Sprintln(roster.Owner(strings.Split(path, "/"))), want)
	}
}
