<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<!-- What Qt's own Polish lacks, or words unlike the rest of the program. Contexts and sources are spelt as in Qt. -->
<TS version="2.1" language="pl">
<context>
  <name>QFileDialog</name>
  <message><source>&amp;Look in:</source><translation>&amp;Szukaj w:</translation></message>
  <message><source>Files of &amp;type:</source><translation>Pliki &amp;typu:</translation></message>
  <message><source>&amp;Save</source><translation>&amp;Zapisz</translation></message>
  <message><source>Save</source><translation>Zapisz</translation></message>
</context>
<context>
  <name>QPlatformTheme</name>
  <message><source>Save</source><translation>Zapisz</translation></message>
</context>
<context>
  <name>QAbstractFileIconProvider</name>
  <message><source>Drive</source><translation>Dysk</translation></message>
  <message><source>Folder</source><translation>Folder</translation></message>
  <message><source>File Folder</source><translation>Folder plików</translation></message>
  <message><source>File</source><translation>Plik</translation></message>
  <message><source>Shortcut</source><translation>Skrót</translation></message>
  <message><source>Unknown</source><translation>Nieznany</translation></message>
</context>
<context>
  <name>QPrintDialog</name>
  <message><source>All Pages</source><translation>Wszystkie strony</translation></message>
  <message><source>Odd Pages</source><translation>Strony nieparzyste</translation></message>
  <message><source>Even Pages</source><translation>Strony parzyste</translation></message>
</context>
<context>
  <name>QPrintSettingsOutput</name>
  <message><source>Pages</source><translation>Strony</translation></message>
  <message><source>Specify pages or ranges separated by commas. Ranges are specified by two numbers separated by a hyphen. E.g: 3,5-7,9 prints pages 3, 5, 6, 7 and 9.</source><translation>Podaj strony lub ich zakresy, rozdzielone przecinkami. Na przykład 3,5-7,9 to strony 3, 5, 6, 7 i 9.</translation></message>
  <message><source>Page &amp;Set:</source><translation>&amp;Wybór stron:</translation></message>
  <message><source>Double Sided Printing</source><translation>Druk dwustronny</translation></message>
  <message><source>Off</source><translation>Wyłączony</translation></message>
  <message><source>Long side binding</source><translation>Wzdłuż dłuższej krawędzi</translation></message>
  <message><source>Short side binding</source><translation>Wzdłuż krótszej krawędzi</translation></message>
</context>
<context>
  <name>QShortcut</name>
  <message><source>Space</source><translation>Spacja</translation></message>
  <message><source>Left</source><translation>←</translation></message>
  <message><source>Right</source><translation>→</translation></message>
  <message><source>Up</source><translation>↑</translation></message>
  <message><source>Down</source><translation>↓</translation></message>
  <message><source>Return</source><translation>Enter</translation></message>
</context>
</TS>
