// The headings of class lists, in the languages that they are met in.
import { squashed } from './names.ts';

const HEADINGS = {
  fullName:
    'student, full name, student name, vollständiger name, nom complet, nombre completo, nome completo, volledige naam, ' +
    'fullständigt namn, fullt navn, koko nimi, imię i nazwisko, pełna nazwa, celý název, adı soyadı, ad soyad, фио, полное имя, ' +
    'étudiant, estudiante, alumno, aluno, studente, 姓名, 全名, 氏名, 이름, 성명, الاسم, نام و نام خانوادگی',
  // Beside a column for one half of the name, these mean the other half.
  name: 'name, names, nom, nombre, nome, naam, namn, navn, nimi, имя, 名前',
  first:
    'first, first name, first names, given name, given names, forename, vorname, prénom, voornaam, förnamn, fornavn, etunimi, imię, jméno, adı, 名',
  last:
    'last, last name, family name, surname, nachname, familienname, nom de famille, apellido, apellidos, apellido(s), sobrenome, ' +
    'apelido, cognome, achternaam, efternamn, etternavn, sukunimi, nazwisko, příjmení, soyadı, фамилия, 姓',
  number:
    'id, sid, identifier, student id, user id, id number, id no, student number, student no, sis user id, org defined id, ' +
    'matriculation number, roll number, roll no, matrikelnummer, matrikelnr, id-nummer, numéro étudiant, ' +
    "numéro d'identification, matricule, matrícula, número de id, matricola, studentnummer, numer albumu, öğrenci no, " +
    'номер, 学号, 學號, 学籍番号, 학번',
  login:
    "username, login, login id, sis login id, netid, github username, benutzername, anmeldename, identifiant, nom d'utilisateur, usuario, " +
    'nombre de usuario, gebruikersnaam, логин, 用户名',
  canvas: 'canvas id, canvas user id',
  email:
    'email, mail, email address, e-mail-adresse, courriel, adresse de courriel, adresse e-mail, correo, correo electrónico, ' +
    'dirección de correo, endereço de e-mail, indirizzo email, e-mailadres, e-post, e-postadress, sähköposti, e-posta, ' +
    'адрес электронной почты, 邮箱, 电子邮件, メールアドレス, 이메일',
  group:
    'group, group name, team, team name, gruppe, groupe, équipe, grupo, equipo, gruppo, groep, grupp, ryhmä, grupa, skupina, группа, 小组, グループ',
  grade:
    'grade, bewertung, note, calificación, nota, valutazione, cijfer, betyg, karakter, arvosana, ocena, známka, оценка, 成绩, 評点',
  submitted: 'submitted, submitted at, submitted on, submission time, submission date, date submitted, timestamp',
  due: 'due, due date, deadline, fälligkeitsdatum, abgabetermin, date de remise, date limite, fecha de entrega, data de entrega, termine consegne',
  status: 'status, statut, estado, estatus, stato, tila, stav, durum, статус, 状态, ステータス',
  scale: 'scale, skala, barème, escala, scala, schaal, шкала',
};

export type Column = keyof typeof HEADINGS;

const COLUMN_OF = new Map(
  Object.entries(HEADINGS).flatMap(([column, list]) =>
    list.split(', ').map((heading) => [squashed(heading), column as Column]),
  ),
);

const ABOUT_PEOPLE: readonly (Column | undefined)[] = [
  'fullName',
  'name',
  'first',
  'last',
  'number',
  'login',
  'canvas',
  'email',
];

export function columnOf(heading: string): Column | undefined {
  return COLUMN_OF.get(squashed(heading));
}

/** How much a row looks like a class list's heading. */
export function headingCount(row: readonly string[]): number {
  return row.filter((cell) => ABOUT_PEOPLE.includes(columnOf(cell))).length;
}
