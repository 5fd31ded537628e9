<?xml version='1.0' encoding='utf-8'?>
<TS version="2.1" language="fr">
<context>
<name>docinspect</name>
<message>
<source>#{rank}   {score:.3f}</source>
<translation>nº {rank}   {score:.3f}</translation>
</message>
<message>
<source>&amp;About docinspect</source>
<translation>À &amp;propos de docinspect</translation>
</message>
<message>
<source>&amp;Back</source>
<translation>&amp;Précédente</translation>
</message>
<message>
<source>&amp;Calibrate to your own OCR…</source>
<translation>&amp;Étalonner sur votre OCR…</translation>
</message>
<message>
<source>&amp;Compare</source>
<translation>&amp;Comparer</translation>
</message>
<message>
<source>&amp;Copies in folders by decision…</source>
<translation>Des &amp;copies classées par décision…</translation>
</message>
<message>
<source>&amp;Edit</source>
<translation>É&amp;dition</translation>
</message>
<message>
<source>&amp;Export</source>
<translation>&amp;Exporter</translation>
</message>
<message>
<source>&amp;File</source>
<translation>&amp;Fichier</translation>
</message>
<message>
<source>&amp;Find the page by</source>
<translation>&amp;Trouver la page par</translation>
</message>
<message>
<source>&amp;Forward</source>
<translation>&amp;Suivante</translation>
</message>
<message>
<source>&amp;Heat map</source>
<translation>Carte de &amp;lisibilité</translation>
</message>
<message>
<source>&amp;Help</source>
<translation>&amp;Aide</translation>
</message>
<message>
<source>&amp;Import labels…</source>
<translation>&amp;Importer des étiquettes…</translation>
</message>
<message>
<source>&amp;Keyboard shortcuts</source>
<translation>&amp;Raccourcis clavier</translation>
</message>
<message>
<source>&amp;Less like this</source>
<translation>M&amp;oins de ce genre</translation>
</message>
<message>
<source>&amp;More like this</source>
<translation>Pl&amp;us de ce genre</translation>
</message>
<message>
<source>&amp;New batch</source>
<translation>&amp;Nouveau lot</translation>
</message>
<message>
<source>&amp;New collection…</source>
<translation>&amp;Nouvelle collection…</translation>
</message>
<message>
<source>&amp;Next photo</source>
<translation>Photo &amp;suivante</translation>
</message>
<message>
<source>&amp;Open a batch…</source>
<translation>&amp;Ouvrir un lot…</translation>
</message>
<message>
<source>&amp;Open a collection…</source>
<translation>&amp;Ouvrir une collection…</translation>
</message>
<message>
<source>&amp;Open a profile…</source>
<translation>&amp;Ouvrir un profil…</translation>
</message>
<message>
<source>&amp;Paste</source>
<translation>C&amp;oller</translation>
</message>
<message>
<source>&amp;Policy…</source>
<translation>&amp;Règles…</translation>
</message>
<message>
<source>&amp;Previous photo</source>
<translation>Photo &amp;précédente</translation>
</message>
<message>
<source>&amp;Profile</source>
<translation>&amp;Profil</translation>
</message>
<message>
<source>&amp;Quit</source>
<translation>&amp;Quitter</translation>
</message>
<message>
<source>&amp;Remove from the batch</source>
<translation>&amp;Retirer du lot</translation>
</message>
<message>
<source>&amp;Remove from the collection</source>
<translation>&amp;Retirer de la collection</translation>
</message>
<message>
<source>&amp;Save the profile as…</source>
<translation>&amp;Enregistrer le profil sous…</translation>
</message>
<message>
<source>&amp;Search</source>
<translation>&amp;Recherche</translation>
</message>
<message>
<source>&amp;Search with the selection</source>
<translation>Chercher avec la sé&amp;lection</translation>
</message>
<message>
<source>&amp;Triage</source>
<translation>&amp;Tri</translation>
</message>
<message>
<source>&amp;Turn right</source>
<translation>Tourner à &amp;droite</translation>
</message>
<message>
<source>&amp;Type labels</source>
<translation>Saisir les é&amp;tiquettes</translation>
</message>
<message>
<source>&amp;Watch a folder…</source>
<translation>&amp;Surveiller un dossier…</translation>
</message>
<message>
<source>&amp;Window</source>
<translation>Fe&amp;nêtre</translation>
</message>
<message>
<source>&amp;Withdraw the decision</source>
<translation>&amp;Retirer la décision</translation>
</message>
<message>
<source>(none)</source>
<translation>(aucun)</translation>
</message>
<message>
<source>, as logarithms</source>
<translation>, en logarithme</translation>
</message>
<message>
<source>0 for the lowest value among the profile's photos, and 1 for the highest.</source>
<translation>0 pour la plus faible valeur parmi les photos du profil, et 1 pour la plus forte.</translation>
</message>
<message>
<source>0.5</source>
<translation>0,5</translation>
</message>
<message>
<source>1,000</source>
<translation>1 000</translation>
</message>
<message>
<source>90% and over</source>
<translation>90 % et plus</translation>
</message>
<message>
<source>A &amp;report…</source>
<translation>Un &amp;rapport…</translation>
</message>
<message>
<source>A file is missing, so its thumbnail is shown.</source>
<translation>Un fichier manque : sa vignette est affichée.</translation>
</message>
<message>
<source>A folder becomes a collection that you can browse by style, label, and search by example.
A single image shows its curves and patterns. Your files are only ever read.</source>
<translation>Un dossier devient une collection à parcourir par style, à étiqueter et à interroger par l’exemple.
Une image seule montre ses courbes et ses motifs. Vos fichiers ne sont jamais modifiés.</translation>
</message>
<message>
<source>A page with no text passes</source>
<translation>Une page sans texte est admise</translation>
</message>
<message>
<source>A plate holds from 1 to {n} lettrines. Select some first.</source>
<translation>Une planche contient de 1 à {n} lettrines. Sélectionnez-en d’abord.</translation>
</message>
<message>
<source>A resolution is a number of dots per inch, such as 300.</source>
<translation>Une résolution est un nombre de points par pouce, par exemple 300.</translation>
</message>
<message>
<source>A subset must hold at least one measure.</source>
<translation>Un sous-ensemble doit contenir au moins une mesure.</translation>
</message>
<message>
<source>About docinspect</source>
<translation>À propos de docinspect</translation>
</message>
<message>
<source>Accept</source>
<translation>Accepter</translation>
</message>
<message>
<source>Accept (A)</source>
<translation>Accepter (A)</translation>
</message>
<message>
<source>Accept from</source>
<translation>Accepter dès</translation>
</message>
<message>
<source>Accept the best, reject the others</source>
<translation>Accepter la meilleure, rejeter les autres</translation>
</message>
<message>
<source>Accept this shot, and reject the others</source>
<translation>Accepter cette prise de vue et rejeter les autres</translation>
</message>
<message>
<source>Accept, and go on</source>
<translation>Accepter et passer à la suivante</translation>
</message>
<message>
<source>Accepted</source>
<translation>Acceptée</translation>
</message>
<message>
<source>Action</source>
<translation>Action</translation>
</message>
<message>
<source>Add &amp;photos…</source>
<translation>Ajouter des &amp;photos…</translation>
</message>
<message>
<source>Add a &amp;folder…</source>
<translation>Ajouter un &amp;dossier…</translation>
</message>
<message>
<source>Add a column of that name, or rename one.</source>
<translation>Ajoutez une colonne de ce nom, ou renommez-en une.</translation>
</message>
<message>
<source>Add a column…</source>
<translation>Ajouter une colonne…</translation>
</message>
<message>
<source>Add a cut</source>
<translation>Ajouter une découpe</translation>
</message>
<message>
<source>Add a folder</source>
<translation>Ajouter un dossier</translation>
</message>
<message>
<source>Add a folder…</source>
<translation>Ajouter un dossier…</translation>
</message>
<message>
<source>Add it to the collection</source>
<translation>Ajouter à la collection</translation>
</message>
<message>
<source>Add light, and move closer instead of zooming.</source>
<translation>Ajoutez de la lumière, et approchez-vous au lieu de zoomer.</translation>
</message>
<message>
<source>Add photos</source>
<translation>Ajouter des photos</translation>
</message>
<message>
<source>Add photos…</source>
<translation>Ajouter des photos…</translation>
</message>
<message>
<source>Add them to the collection instead</source>
<translation>Les ajouter plutôt à la collection</translation>
</message>
<message>
<source>After, on documents left out</source>
<translation>Après, sur les documents mis de côté</translation>
</message>
<message>
<source>Aligned, but the fine lines differ: this may be a copy, or a very worn block.</source>
<translation>Alignées, mais les traits fins diffèrent : peut-être une copie, ou un bois très usé.</translation>
</message>
<message>
<source>Aligned. The fine lines coincide, as those of one block do.</source>
<translation>Alignées. Les traits fins coïncident, comme ceux d’un même bois.</translation>
</message>
<message>
<source>Aligning…</source>
<translation>Alignement…</translation>
</message>
<message>
<source>All</source>
<translation>Ensemble</translation>
</message>
<message>
<source>All 24 measures</source>
<translation>Les 24 mesures</translation>
</message>
<message>
<source>All files</source>
<translation>Tous les fichiers</translation>
</message>
<message>
<source>All photos, worst first</source>
<translation>Toutes les photos, les pires d’abord</translation>
</message>
<message>
<source>Always retake</source>
<translation>Toujours à refaire</translation>
</message>
<message>
<source>Any decision</source>
<translation>Toute décision</translation>
</message>
<message>
<source>Any defect</source>
<translation>Tout défaut</translation>
</message>
<message>
<source>Any score</source>
<translation>Tout score</translation>
</message>
<message>
<source>As printed: 1 − (1 − R_L × R_S) × D</source>
<translation>Telle qu’imprimée : 1 − (1 − R_L × R_S) × D</translation>
</message>
<message>
<source>Back</source>
<translation>Retour</translation>
</message>
<message>
<source>Batches</source>
<translation>Lots</translation>
</message>
<message>
<source>Before</source>
<translation>Avant</translation>
</message>
<message>
<source>Black where both have ink, red where only the first has, cyan where only the second.</source>
<translation>Noir où les deux ont de l’encre, rouge où seule la première en a, cyan où seule la seconde en a.</translation>
</message>
<message>
<source>Block</source>
<translation>Bois</translation>
</message>
<message>
<source>Block {n}</source>
<translation>Bois {n}</translation>
</message>
<message>
<source>Book</source>
<translation>Livre</translation>
</message>
<message>
<source>Brenner's measure</source>
<translation>Mesure de Brenner</translation>
</message>
<message>
<source>CSV or Excel, with the columns file and accuracy, and document to say which shots show the same page.</source>
<translation>CSV ou Excel, avec les colonnes fichier et précision, et document pour indiquer les prises de vue d’une même page.</translation>
</message>
<message>
<source>Calibrate to your own OCR</source>
<translation>Étalonner sur votre OCR</translation>
</message>
<message>
<source>Calibrating</source>
<translation>Étalonnage</translation>
</message>
<message>
<source>Calibrating needs the truth for at least {least} photos, and has it for {n}.</source>
<translation>L’étalonnage demande la vérité terrain d’au moins {least} photos, et n’en a que {n}.</translation>
</message>
<message>
<source>Cancel</source>
<translation>Annuler</translation>
</message>
<message>
<source>Capture quality</source>
<translation>Qualité des prises de vue</translation>
</message>
<message>
<source>Capture quality report</source>
<translation>Rapport sur la qualité des prises de vue</translation>
</message>
<message>
<source>Cause</source>
<translation>Cause</translation>
</message>
<message>
<source>Change how the page is found</source>
<translation>Changer la détection de la page</translation>
</message>
<message>
<source>Change the policy</source>
<translation>Changer les règles</translation>
</message>
<message>
<source>Change the profile</source>
<translation>Changer de profil</translation>
</message>
<message>
<source>Check that its disk is connected.</source>
<translation>Vérifiez que son disque est branché.</translation>
</message>
<message>
<source>Check who may read and change it.</source>
<translation>Vérifiez qui peut le lire et le modifier.</translation>
</message>
<message>
<source>Checking the files</source>
<translation>Vérification des fichiers</translation>
</message>
<message>
<source>Choose a profile saved by docinspect, or calibrate again.</source>
<translation>Choisissez un profil enregistré par docinspect, ou refaites l’étalonnage.</translation>
</message>
<message>
<source>Choose a style, or type a new one. In the grid, the keys 1 to 9 set these.</source>
<translation>Choisissez un style, ou saisissez-en un nouveau. Dans la grille, les touches 1 à 9 les attribuent.</translation>
</message>
<message>
<source>Choose a table of accuracies</source>
<translation>Choisir un tableau de précisions</translation>
</message>
<message>
<source>Choose a table…</source>
<translation>Choisir un tableau…</translation>
</message>
<message>
<source>Choose an empty folder.</source>
<translation>Choisissez un dossier vide.</translation>
</message>
<message>
<source>Choose another folder.</source>
<translation>Choisissez un autre dossier.</translation>
</message>
<message>
<source>Choose another name.</source>
<translation>Choisissez un autre nom.</translation>
</message>
<message>
<source>Clear the filters</source>
<translation>Effacer les filtres</translation>
</message>
<message>
<source>Click a pattern to light up where it occurs.</source>
<translation>Cliquez sur un motif pour voir où il apparaît.</translation>
</message>
<message>
<source>Click the photo to look closely.</source>
<translation>Cliquez sur la photo pour l’examiner de près.</translation>
</message>
<message>
<source>Click to take it out of the query.</source>
<translation>Cliquez pour la retirer de la requête.</translation>
</message>
<message>
<source>Close it there and try again.</source>
<translation>Fermez-le dans ce programme, puis réessayez.</translation>
</message>
<message>
<source>Close it there to make changes here.</source>
<translation>Fermez-le là-bas pour le modifier ici.</translation>
</message>
<message>
<source>Close it, or remove it.</source>
<translation>Fermez-le ou supprimez-le.</translation>
</message>
<message>
<source>Collections</source>
<translation>Collections</translation>
</message>
<message>
<source>Compare</source>
<translation>Comparer</translation>
</message>
<message>
<source>Compare &amp;shots</source>
<translation>&amp;Comparer les prises</translation>
</message>
<message>
<source>Compare from two to eight selected shots</source>
<translation>Comparer de deux à huit prises de vue sélectionnées</translation>
</message>
<message>
<source>Compare shots</source>
<translation>Comparer les prises de vue</translation>
</message>
<message>
<source>Compare two selected lettrines, or one with the query</source>
<translation>Comparer deux lettrines sélectionnées, ou une seule à la requête</translation>
</message>
<message>
<source>Confirm</source>
<translation>Confirmer</translation>
</message>
<message>
<source>Confirm the suggested style, and go on</source>
<translation>Confirmer le style suggéré et passer à la suivante</translation>
</message>
<message>
<source>Confusion matrix</source>
<translation>Matrice de confusion</translation>
</message>
<message>
<source>Copy</source>
<translation>Copie</translation>
</message>
<message>
<source>Copy an image or some files first.</source>
<translation>Copiez d’abord une image ou des fichiers.</translation>
</message>
<message>
<source>Copy it again.</source>
<translation>Copiez-le de nouveau.</translation>
</message>
<message>
<source>Copy the photos into</source>
<translation>Copier les photos dans</translation>
</message>
<message>
<source>Corners set by hand.</source>
<translation>Coins placés à la main.</translation>
</message>
<message>
<source>Correlation (LCC) over all photos</source>
<translation>Corrélation (LCC) sur toutes les photos</translation>
</message>
<message>
<source>Count pages from 1.</source>
<translation>Comptez les pages à partir de 1.</translation>
</message>
<message>
<source>Curves</source>
<translation>Courbes</translation>
</message>
<message>
<source>Curves and patterns</source>
<translation>Courbes et motifs</translation>
</message>
<message>
<source>Cut from a page</source>
<translation>Découper dans une page</translation>
</message>
<message>
<source>Cut t</source>
<translation>Seuil t</translation>
</message>
<message>
<source>Decision</source>
<translation>Décision</translation>
</message>
<message>
<source>Defect</source>
<translation>Défaut</translation>
</message>
<message>
<source>Defects</source>
<translation>Défauts</translation>
</message>
<message>
<source>Diagonal Laplacian</source>
<translation>Laplacien diagonal</translation>
</message>
<message>
<source>Different</source>
<translation>Différents</translation>
</message>
<message>
<source>Dismiss</source>
<translation>Fermer</translation>
</message>
<message>
<source>Drag a box around an initial, or use the arrows, with Shift for its size. The wheel zooms; the right button moves the page.</source>
<translation>Tracez un cadre autour d’une lettrine, ou utilisez les flèches, avec Maj pour sa taille. La molette zoome ; le bouton droit déplace la page.</translation>
</message>
<message>
<source>Drop a folder of initials here to index it.</source>
<translation>Déposez ici un dossier de lettrines pour l’indexer.</translation>
</message>
<message>
<source>Drop a folder of initials, or a single one</source>
<translation>Déposez un dossier de lettrines, ou une seule</translation>
</message>
<message>
<source>Drop photos here.</source>
<translation>Déposez des photos ici.</translation>
</message>
<message>
<source>Drop photos of documents, or a folder of them</source>
<translation>Déposez des photos de documents, ou tout un dossier</translation>
</message>
<message>
<source>Each dot is a photo. The nearer to the diagonal, the better.</source>
<translation>Chaque point est une photo. Plus il est près de la diagonale, mieux c’est.</translation>
</message>
<message>
<source>Each figure is for documents left out of the fit.</source>
<translation>Chaque chiffre porte sur des documents mis de côté pendant l’ajustement.</translation>
</message>
<message>
<source>Each figure is for photos left out of the fit. Without a document column, other shots of their page may have been in it.</source>
<translation>Chaque chiffre porte sur des photos mises de côté pendant l’ajustement. Sans colonne document, d’autres prises de vue de leur page ont pu y servir.</translation>
</message>
<message>
<source>Each gets a verdict on whether OCR will read it, and the reason if not.
JPEG, HEIC, PNG, TIFF and PDF all work. Your files are only ever read.</source>
<translation>Chacune reçoit un verdict : l’OCR saura-t-il la lire, et sinon pourquoi ?
JPEG, HEIC, PNG, TIFF et PDF conviennent. Vos fichiers ne sont jamais modifiés.</translation>
</message>
<message>
<source>Each in turn, in the same place: what differs blinks.</source>
<translation>Chacune à son tour, au même endroit : ce qui diffère clignote.</translation>
</message>
<message>
<source>Each lettrine searches the other books for its own style. The higher the curve, the better.</source>
<translation>Chaque lettrine cherche son style dans les autres livres. Plus la courbe est haute, mieux c’est.</translation>
</message>
<message>
<source>Each pattern's weight, as a share of the largest. Those above the line are kept: drag it.</source>
<translation>Le poids de chaque motif, rapporté au plus grand. Ceux au-dessus de la ligne sont retenus : faites-la glisser.</translation>
</message>
<message>
<source>Each row is one of your styles; each column is what the {k} nearest from other books voted for.</source>
<translation>Chaque ligne est l’un de vos styles ; chaque colonne, le vote des {k} plus proches voisines dans d’autres livres.</translation>
</message>
<message>
<source>End each page with a form feed.</source>
<translation>Terminez chaque page par un saut de page.</translation>
</message>
<message>
<source>Energy of Laplacian</source>
<translation>Énergie du laplacien</translation>
</message>
<message>
<source>Enter adds it to the decision, or rejects the photo if there is none yet.</source>
<translation>Entrée l’ajoute à la décision, ou rejette la photo s’il n’y en a pas encore.</translation>
</message>
<message>
<source>Equal thirds</source>
<translation>Tiers égaux</translation>
</message>
<message>
<source>Every photo shown has your decision.</source>
<translation>Toutes les photos affichées ont votre décision.</translation>
</message>
<message>
<source>Every style is confirmed.</source>
<translation>Tous les styles sont confirmés.</translation>
</message>
<message>
<source>Export</source>
<translation>Exporter</translation>
</message>
<message>
<source>Export a plate, titled with its file name</source>
<translation>Exporter une planche, qui aura pour titre le nom du fichier</translation>
</message>
<message>
<source>Export a report</source>
<translation>Exporter un rapport</translation>
</message>
<message>
<source>Export a table</source>
<translation>Exporter un tableau</translation>
</message>
<message>
<source>Export images into</source>
<translation>Exporter les images dans</translation>
</message>
<message>
<source>Export it again.</source>
<translation>Exportez-le de nouveau.</translation>
</message>
<message>
<source>Export the curves</source>
<translation>Exporter les courbes</translation>
</message>
<message>
<source>Export the list</source>
<translation>Exporter la liste</translation>
</message>
<message>
<source>Export the pages</source>
<translation>Exporter les pages</translation>
</message>
<message>
<source>Export the pages into</source>
<translation>Exporter les pages dans</translation>
</message>
<message>
<source>Exporting</source>
<translation>Exportation</translation>
</message>
<message>
<source>Export…</source>
<translation>Exporter…</translation>
</message>
<message>
<source>Faint text</source>
<translation>Texte pâle</translation>
</message>
<message>
<source>File</source>
<translation>Fichier</translation>
</message>
<message>
<source>File missing</source>
<translation>Fichier absent</translation>
</message>
<message>
<source>Fill in that column.</source>
<translation>Remplissez cette colonne.</translation>
</message>
<message>
<source>Filters</source>
<translation>Filtres</translation>
</message>
<message>
<source>Find &amp;by</source>
<translation>C&amp;hercher par</translation>
</message>
<message>
<source>Find &amp;moved images…</source>
<translation>Retrouver les images dé&amp;placées…</translation>
</message>
<message>
<source>Find &amp;repeated blocks</source>
<translation>Trouver les &amp;bois répétés</translation>
</message>
<message>
<source>Find by</source>
<translation>Chercher par</translation>
</message>
<message>
<source>Find the cut at which Zipf recognises your styles best, leaving out one book at a time.</source>
<translation>Trouver le seuil auquel Zipf reconnaît le mieux vos styles, en mettant de côté un livre à la fois.</translation>
</message>
<message>
<source>Find them…</source>
<translation>Les retrouver…</translation>
</message>
<message>
<source>Finding repeated blocks</source>
<translation>Recherche des bois répétés</translation>
</message>
<message>
<source>First lettrine</source>
<translation>Première lettrine</translation>
</message>
<message>
<source>First ten (P@10)</source>
<translation>Dix premières (P@10)</translation>
</message>
<message>
<source>Fitted to each image (3-means)</source>
<translation>Ajustés à chaque image (3-moyennes)</translation>
</message>
<message>
<source>Flicker</source>
<translation>Alternance</translation>
</message>
<message>
<source>Focus measures</source>
<translation>Mesures de netteté</translation>
</message>
<message>
<source>Folder</source>
<translation>Dossier</translation>
</message>
<message>
<source>Folio</source>
<translation>Folio</translation>
</message>
<message>
<source>Follow the &amp;verdict</source>
<translation>Suivre le &amp;verdict</translation>
</message>
<message>
<source>Four corners</source>
<translation>Quatre coins</translation>
</message>
<message>
<source>Free some space and try again.</source>
<translation>Libérez de l’espace, puis réessayez.</translation>
</message>
<message>
<source>Frequency (TF)</source>
<translation>Fréquence (TF)</translation>
</message>
<message>
<source>From a table of accuracies</source>
<translation>D’après un tableau de précisions</translation>
</message>
<message>
<source>From the {n} lettrines that you have given a style. Suggested styles are not counted.</source>
<translation>D’après les {n} lettrines auxquelles vous avez donné un style. Les styles suggérés ne comptent pas.</translation>
</message>
<message>
<source>From transcriptions</source>
<translation>D’après des transcriptions</translation>
</message>
<message>
<source>From your decisions</source>
<translation>D’après vos décisions</translation>
</message>
<message>
<source>Fused focus score</source>
<translation>Score de netteté fusionné</translation>
</message>
<message>
<source>Fusion</source>
<translation>Fusion</translation>
</message>
<message>
<source>Gaussian derivative</source>
<translation>Dérivée gaussienne</translation>
</message>
<message>
<source>Give a r&amp;eason</source>
<translation>Donner un &amp;motif</translation>
</message>
<message>
<source>Give it from 0 to 1, or from 0% to 100%.</source>
<translation>Indiquez-la de 0 à 1, ou de 0 % à 100 %.</translation>
</message>
<message>
<source>Give the profile a name.</source>
<translation>Donnez un nom au profil.</translation>
</message>
<message>
<source>Glare</source>
<translation>Reflet</translation>
</message>
<message>
<source>Go back to the &amp;shipped profile</source>
<translation>Revenir au profil d’ori&amp;gine</translation>
</message>
<message>
<source>Go on scoring</source>
<translation>Reprendre l’analyse</translation>
</message>
<message>
<source>Gradient</source>
<translation>Gradient</translation>
</message>
<message>
<source>Gradient energy</source>
<translation>Énergie du gradient</translation>
</message>
<message>
<source>Grey levels</source>
<translation>Niveaux de gris</translation>
</message>
<message>
<source>Grey-level local variance</source>
<translation>Variance locale des gris</translation>
</message>
<message>
<source>Grey-level variance</source>
<translation>Variance des gris</translation>
</message>
<message>
<source>Grouped by style</source>
<translation>Groupées par style</translation>
</message>
<message>
<source>Helmli and Scherer's mean</source>
<translation>Moyenne de Helmli et Scherer</translation>
</message>
<message>
<source>Histogram entropy</source>
<translation>Entropie de l’histogramme</translation>
</message>
<message>
<source>Histogram range</source>
<translation>Étendue des gris</translation>
</message>
<message>
<source>Hold the phone parallel to the page, and tap the text to focus.</source>
<translation>Tenez le téléphone parallèle à la page, et touchez le texte pour la mise au point.</translation>
</message>
<message>
<source>Hold the phone still, with your elbows on the table.</source>
<translation>Tenez le téléphone immobile, les coudes sur la table.</translation>
</message>
<message>
<source>How abruptly the edges begin and end, across and down.</source>
<translation>La brusquerie avec laquelle les contours commencent et finissent, en largeur et en hauteur.</translation>
</message>
<message>
<source>How abruptly the edges begin and end, along the diagonals too.</source>
<translation>La brusquerie avec laquelle les contours commencent et finissent, diagonales comprises.</translation>
</message>
<message>
<source>How far the strongest edges stand out from the rest of the page.</source>
<translation>À quel point les contours les plus forts se détachent du reste de la page.</translation>
</message>
<message>
<source>How many different greys the page makes use of.</source>
<translation>Le nombre de gris différents que la page emploie.</translation>
</message>
<message>
<source>How many photos have each score. Drag the two thresholds; or choose one with Up and Down, and move it with Left and Right.</source>
<translation>Le nombre de photos pour chaque score. Faites glisser les deux seuils ; ou choisissez-en un avec Haut et Bas, et déplacez-le avec Gauche et Droite.</translation>
</message>
<message>
<source>How many standard deviations above the average of the profile's photos.</source>
<translation>Le nombre d’écarts types au-dessus de la moyenne des photos du profil.</translation>
</message>
<message>
<source>How many times brighter or darker a pixel is than its surroundings.</source>
<translation>Combien de fois un pixel est plus clair ou plus sombre que son voisinage.</translation>
</message>
<message>
<source>How much each pixel differs from those around it, which noise also raises.</source>
<translation>L’écart entre chaque pixel et ceux qui l’entourent, que le bruit augmente aussi.</translation>
</message>
<message>
<source>How much more a row resembles the next row than the one after.</source>
<translation>À quel point une ligne ressemble plus à la suivante qu’à celle d’après.</translation>
</message>
<message>
<source>How much neighbouring pixels differ from left to right only.</source>
<translation>L’écart entre pixels voisins, de gauche à droite seulement.</translation>
</message>
<message>
<source>How much neighbouring pixels differ, across and down, with large steps counting most.</source>
<translation>L’écart entre pixels voisins, en largeur et en hauteur, les grands sauts comptant le plus.</translation>
</message>
<message>
<source>How much pixels differ from those two places away.</source>
<translation>L’écart entre des pixels distants de deux places.</translation>
</message>
<message>
<source>How much the contrast of small patches varies over the page.</source>
<translation>La variation, à travers la page, du contraste de petites zones.</translation>
</message>
<message>
<source>How steep and curved the page is, taking brightness as height.</source>
<translation>La pente et la courbure de la page, en prenant la luminosité pour altitude.</translation>
</message>
<message>
<source>How strong the edges are once fine noise has been smoothed away.</source>
<translation>La force des contours, une fois le bruit fin lissé.</translation>
</message>
<message>
<source>How unevenly the finest detail is spread over the page.</source>
<translation>L’inégalité de la répartition des détails les plus fins sur la page.</translation>
</message>
<message>
<source>How well your labels are recognised</source>
<translation>Reconnaissance de vos étiquettes</translation>
</message>
<message>
<source>Image curvature</source>
<translation>Courbure de l’image</translation>
</message>
<message>
<source>Images</source>
<translation>Images</translation>
</message>
<message>
<source>Import labels</source>
<translation>Importer des étiquettes</translation>
</message>
<message>
<source>In file order</source>
<translation>Dans l’ordre des fichiers</translation>
</message>
<message>
<source>In use: {name}</source>
<translation>Profil utilisé : {name}</translation>
</message>
<message>
<source>Index a &amp;folder…</source>
<translation>Indexer un &amp;dossier…</translation>
</message>
<message>
<source>Index a folder</source>
<translation>Indexer un dossier</translation>
</message>
<message>
<source>Index a folder…</source>
<translation>Indexer un dossier…</translation>
</message>
<message>
<source>Index the folders &amp;again</source>
<translation>&amp;Réindexer les dossiers</translation>
</message>
<message>
<source>Index the images first, then drop their table of labels.</source>
<translation>Indexez d’abord les images, puis déposez leur tableau d’étiquettes.</translation>
</message>
<message>
<source>Indexing</source>
<translation>Indexation</translation>
</message>
<message>
<source>It implements, and builds on:</source>
<translation>Il met en œuvre et prolonge :</translation>
</message>
<message>
<source>It was left as it is. Choose another.</source>
<translation>Il n’a pas été modifié. Choisissez-en un autre.</translation>
</message>
<message>
<source>It was left as it is. Restore it from a backup.</source>
<translation>Il n’a pas été modifié. Restaurez-le à partir d’une sauvegarde.</translation>
</message>
<message>
<source>Jobs</source>
<translation>Tâches</translation>
</message>
<message>
<source>Keep ({key})</source>
<translation>Garder ({key})</translation>
</message>
<message>
<source>Keep one, or hide the others.</source>
<translation>Gardez-en une, ou masquez les autres.</translation>
</message>
<message>
<source>Kept patterns</source>
<translation>Motifs retenus</translation>
</message>
<message>
<source>Keyboard shortcuts</source>
<translation>Raccourcis clavier</translation>
</message>
<message>
<source>Keys</source>
<translation>Touches</translation>
</message>
<message>
<source>Label</source>
<translation>Étiqueter</translation>
</message>
<message>
<source>Label at least two lettrines in each of two styles first.</source>
<translation>Étiquetez d’abord au moins deux lettrines dans chacun de deux styles.</translation>
</message>
<message>
<source>Labels</source>
<translation>Étiquettes</translation>
</message>
<message>
<source>Laplacian</source>
<translation>Laplacien</translation>
</message>
<message>
<source>Learn t</source>
<translation>Apprendre t</translation>
</message>
<message>
<source>Learn t (now {cut:.2f}: {rate} recognised)</source>
<translation>Apprendre t (actuellement {cut:.2f} : {rate} reconnues)</translation>
</message>
<message>
<source>Learned linear weights over all 24 measures gave {lcc:.3f}.</source>
<translation>Des poids linéaires appris sur les 24 mesures ont donné {lcc:.3f}.</translation>
</message>
<message>
<source>Learned weights</source>
<translation>Poids appris</translation>
</message>
<message>
<source>Learning t</source>
<translation>Apprentissage de t</translation>
</message>
<message>
<source>Leave it to the score</source>
<translation>S’en tenir au score</translation>
</message>
<message>
<source>Leave the search, and browse the collection</source>
<translation>Quitter la recherche et parcourir la collection</translation>
</message>
<message>
<source>Letter</source>
<translation>Lettre</translation>
</message>
<message>
<source>Lettrines</source>
<translation>Lettrines</translation>
</message>
<message>
<source>Like the z-score, but built on medians, so that a few odd photos do not sway it.</source>
<translation>Comme le score z, mais fondé sur les médianes : quelques photos atypiques ne le faussent pas.</translation>
</message>
<message>
<source>Like {name}</source>
<translation>Comme {name}</translation>
</message>
<message>
<source>Line</source>
<translation>Ligne</translation>
</message>
<message>
<source>Listing the photos</source>
<translation>Inventaire des photos</translation>
</message>
<message>
<source>Look</source>
<translation>Allure</translation>
</message>
<message>
<source>Looking for the files</source>
<translation>Recherche des fichiers</translation>
</message>
<message>
<source>Loupe</source>
<translation>Loupe</translation>
</message>
<message>
<source>Lower the exposure, or find a copy with darker print.</source>
<translation>Baissez l’exposition, ou trouvez un exemplaire plus foncé.</translation>
</message>
<message>
<source>Mask</source>
<translation>Masque</translation>
</message>
<message>
<source>Maximum</source>
<translation>Maximum</translation>
</message>
<message>
<source>Mean</source>
<translation>Moyenne</translation>
</message>
<message>
<source>Measures: {measures}{logarithms}. Normalisation: {normalisation}. Fusion: {fusion}.</source>
<translation>Mesures : {measures}{logarithms}. Normalisation : {normalisation}. Fusion : {fusion}.</translation>
</message>
<message>
<source>Median</source>
<translation>Médiane</translation>
</message>
<message>
<source>Median correlation (LCC) within a document</source>
<translation>Corrélation (LCC) médiane au sein d’un document</translation>
</message>
<message>
<source>Median deviation (MAD)</source>
<translation>Écart médian (MAD)</translation>
</message>
<message>
<source>Mend or replace the file, then drop it here again.</source>
<translation>Réparez ou remplacez le fichier, puis déposez-le de nouveau ici.</translation>
</message>
<message>
<source>Min-max</source>
<translation>Min-max</translation>
</message>
<message>
<source>Minimum</source>
<translation>Minimum</translation>
</message>
<message>
<source>Miscellaneous</source>
<translation>Divers</translation>
</message>
<message>
<source>Modified Laplacian</source>
<translation>Laplacien modifié</translation>
</message>
<message>
<source>Motion blur</source>
<translation>Flou de bougé</translation>
</message>
<message>
<source>Move a corner</source>
<translation>Déplacer un coin</translation>
</message>
<message>
<source>Move a threshold</source>
<translation>Déplacer un seuil</translation>
</message>
<message>
<source>Move back until all four corners of the page are in view.</source>
<translation>Reculez jusqu’à voir les quatre coins de la page.</translation>
</message>
<message>
<source>Move back until every line is in view from end to end.</source>
<translation>Reculez jusqu’à voir chaque ligne d’un bout à l’autre.</translation>
</message>
<message>
<source>Move closer, and send the photo at its full size.</source>
<translation>Approchez-vous, et envoyez la photo en taille réelle.</translation>
</message>
<message>
<source>Move so that nothing stands between the light and the page.</source>
<translation>Placez-vous de sorte que rien ne s’interpose entre la lumière et la page.</translation>
</message>
<message>
<source>Move the cut</source>
<translation>Déplacer le seuil t</translation>
</message>
<message>
<source>Name a file instead.</source>
<translation>Indiquez plutôt un fichier.</translation>
</message>
<message>
<source>Name:</source>
<translation>Nom :</translation>
</message>
<message>
<source>New batch</source>
<translation>Nouveau lot</translation>
</message>
<message>
<source>New batch in a &amp;chosen place…</source>
<translation>Nouveau lot à l’emplacement &amp;choisi…</translation>
</message>
<message>
<source>New collection</source>
<translation>Nouvelle collection</translation>
</message>
<message>
<source>New column</source>
<translation>Nouvelle colonne</translation>
</message>
<message>
<source>New style</source>
<translation>Nouveau style</translation>
</message>
<message>
<source>New style…</source>
<translation>Nouveau style…</translation>
</message>
<message>
<source>Next sta&amp;ge</source>
<translation>É&amp;tape suivante</translation>
</message>
<message>
<source>No common design was found, so the two are only brought to one size.</source>
<translation>Aucun dessin commun n’a été trouvé : les deux sont seulement mises à la même taille.</translation>
</message>
<message>
<source>No image was found there.</source>
<translation>Aucune image n’a été trouvée à cet endroit.</translation>
</message>
<message>
<source>No lettrine passes the filters.</source>
<translation>Aucune lettrine ne correspond aux filtres.</translation>
</message>
<message>
<source>No other impression of this block was verified. These are only the nearest.</source>
<translation>Aucun autre tirage de ce bois n’a été vérifié. Ce ne sont que les plus proches.</translation>
</message>
<message>
<source>No page edge is in view, so the whole frame is judged.</source>
<translation>Aucun bord de page n’est visible : toute l’image est jugée.</translation>
</message>
<message>
<source>No page passes yet. Accept some first.</source>
<translation>Aucune page n’est encore admise. Acceptez-en d’abord.</translation>
</message>
<message>
<source>No pair is recorded yet. Select two lettrines, and compare them.</source>
<translation>Aucune paire n’est encore notée. Sélectionnez deux lettrines et comparez-les.</translation>
</message>
<message>
<source>No photo has a transcription. Save the text of photo.jpg beside it as photo.txt.</source>
<translation>Aucune photo n’a de transcription. Enregistrez le texte de photo.jpg à côté d’elle, sous le nom photo.txt.</translation>
</message>
<message>
<source>No photo passes the filters.</source>
<translation>Aucune photo ne correspond aux filtres.</translation>
</message>
<message>
<source>No printed text was found: a blank page, or a picture.</source>
<translation>Aucun texte imprimé n’a été trouvé : page blanche ou illustration.</translation>
</message>
<message>
<source>No repeated block is known. “Find repeated blocks” searches the whole collection.</source>
<translation>Aucun bois répété n’est connu. « Trouver les bois répétés » parcourt toute la collection.</translation>
</message>
<message>
<source>No style</source>
<translation>Aucun style</translation>
</message>
<message>
<source>No text</source>
<translation>Sans texte</translation>
</message>
<message>
<source>Noisy</source>
<translation>Bruit</translation>
</message>
<message>
<source>None of the missing files is in that folder.</source>
<translation>Aucun des fichiers absents ne se trouve dans ce dossier.</translation>
</message>
<message>
<source>None yet</source>
<translation>Aucun pour l’instant</translation>
</message>
<message>
<source>None.</source>
<translation>Aucune.</translation>
</message>
<message>
<source>Normalisation</source>
<translation>Normalisation</translation>
</message>
<message>
<source>Normalised grey-level variance</source>
<translation>Variance normalisée des gris</translation>
</message>
<message>
<source>Notes</source>
<translation>Notes</translation>
</message>
<message>
<source>Nothing has changed.</source>
<translation>Rien n’a changé.</translation>
</message>
<message>
<source>Nothing is recorded for this pair.</source>
<translation>Rien n’est noté pour cette paire.</translation>
</message>
<message>
<source>OCR should read this photo well enough.</source>
<translation>L’OCR devrait lire cette photo assez bien.</translation>
</message>
<message>
<source>Occurrences</source>
<translation>Occurrences</translation>
</message>
<message>
<source>One design, cut on two blocks.</source>
<translation>Un même dessin, gravé sur deux bois.</translation>
</message>
<message>
<source>One woodblock printed both.</source>
<translation>Un même bois a imprimé les deux.</translation>
</message>
<message>
<source>Open &amp;recent</source>
<translation>Fichiers ré&amp;cents</translation>
</message>
<message>
<source>Open a batch</source>
<translation>Ouvrir un lot</translation>
</message>
<message>
<source>Open a collection</source>
<translation>Ouvrir une collection</translation>
</message>
<message>
<source>Open a collection…</source>
<translation>Ouvrir une collection…</translation>
</message>
<message>
<source>Open a profile</source>
<translation>Ouvrir un profil</translation>
</message>
<message>
<source>Open it, or choose another name.</source>
<translation>Ouvrez-le, ou choisissez un autre nom.</translation>
</message>
<message>
<source>Open the &amp;samples</source>
<translation>Ouvrir les e&amp;xemples</translation>
</message>
<message>
<source>Open the folder</source>
<translation>Ouvrir le dossier</translation>
</message>
<message>
<source>Open to read only. {reason}</source>
<translation>Ouvert en lecture seule. {reason}</translation>
</message>
<message>
<source>Opening</source>
<translation>Ouverture</translation>
</message>
<message>
<source>Order</source>
<translation>Ordre</translation>
</message>
<message>
<source>Other impressions of the same woodblock, verified line by line</source>
<translation>Les autres tirages du même bois, vérifiés trait par trait</translation>
</message>
<message>
<source>Our profile</source>
<translation>Notre profil</translation>
</message>
<message>
<source>Out of focus</source>
<translation>Flou</translation>
</message>
<message>
<source>Overlay</source>
<translation>Superposition</translation>
</message>
<message>
<source>Page</source>
<translation>Page</translation>
</message>
<message>
<source>Page cut off</source>
<translation>Page coupée</translation>
</message>
<message>
<source>Page found.</source>
<translation>Page trouvée.</translation>
</message>
<message>
<source>Pasted {time}</source>
<translation>Collée {time}</translation>
</message>
<message>
<source>Pattern {n}</source>
<translation>Motif {n}</translation>
</message>
<message>
<source>Photo</source>
<translation>Photo</translation>
</message>
<message>
<source>Photos</source>
<translation>Photos</translation>
</message>
<message>
<source>Photos {time}</source>
<translation>Photos {time}</translation>
</message>
<message>
<source>Policy</source>
<translation>Règles</translation>
</message>
<message>
<source>Precision</source>
<translation>Précision</translation>
</message>
<message>
<source>Precision and recall</source>
<translation>Précision et rappel</translation>
</message>
<message>
<source>Predicted accuracy</source>
<translation>Précision prédite</translation>
</message>
<message>
<source>Predicted against true</source>
<translation>Prédiction et réalité</translation>
</message>
<message>
<source>Printer</source>
<translation>Imprimeur</translation>
</message>
<message>
<source>Problems</source>
<translation>Problèmes</translation>
</message>
<message>
<source>Product</source>
<translation>Produit</translation>
</message>
<message>
<source>Profile</source>
<translation>Profil</translation>
</message>
<message>
<source>Profiles</source>
<translation>Profils</translation>
</message>
<message>
<source>Public initials that the model learned from will score too well.</source>
<translation>Les lettrines publiques dont le modèle a appris auront de trop bons scores.</translation>
</message>
<message>
<source>Put quotes around values that hold the separator.</source>
<translation>Mettez entre guillemets les valeurs qui contiennent le séparateur.</translation>
</message>
<message>
<source>Query</source>
<translation>Requête</translation>
</message>
<message>
<source>RL: ratio of the numbers of patterns kept. RS: share kept by both. D: how their weights differ.</source>
<translation>RL : rapport des nombres de motifs retenus. RS : part commune. D : écart de leurs poids.</translation>
</message>
<message>
<source>R_L × R_S × (1 − D)</source>
<translation>R_L × R_S × (1 − D)</translation>
</message>
<message>
<source>Rank</source>
<translation>Rang</translation>
</message>
<message>
<source>Ranking</source>
<translation>Classement</translation>
</message>
<message>
<source>Ratio of wavelet coefficients</source>
<translation>Rapport des coefficients d’ondelettes</translation>
</message>
<message>
<source>Raw value: {value:.5g}</source>
<translation>Valeur brute : {value:.5g}</translation>
</message>
<message>
<source>Read-only</source>
<translation>Lecture seule</translation>
</message>
<message>
<source>Readable</source>
<translation>Lisible</translation>
</message>
<message>
<source>Reading the table</source>
<translation>Lecture du tableau</translation>
</message>
<message>
<source>Reason (E)</source>
<translation>Motif (E)</translation>
</message>
<message>
<source>Reason for the decision</source>
<translation>Motif de la décision</translation>
</message>
<message>
<source>Reasons</source>
<translation>Raisons</translation>
</message>
<message>
<source>Recall</source>
<translation>Rappel</translation>
</message>
<message>
<source>Recognition</source>
<translation>Reconnaissance</translation>
</message>
<message>
<source>Recognition rates</source>
<translation>Taux de reconnaissance</translation>
</message>
<message>
<source>Record a pair</source>
<translation>Noter une paire</translation>
</message>
<message>
<source>Record as</source>
<translation>Noter comme</translation>
</message>
<message>
<source>Reduce it first.</source>
<translation>Réduisez-la d’abord.</translation>
</message>
<message>
<source>Reject</source>
<translation>Rejeter</translation>
</message>
<message>
<source>Reject (R)</source>
<translation>Rejeter (R)</translation>
</message>
<message>
<source>Reject all (R)</source>
<translation>Tout rejeter (R)</translation>
</message>
<message>
<source>Reject, and go on</source>
<translation>Rejeter et passer à la suivante</translation>
</message>
<message>
<source>Rejected</source>
<translation>Rejetée</translation>
</message>
<message>
<source>Remove</source>
<translation>Retirer</translation>
</message>
<message>
<source>Remove this folder from the collection</source>
<translation>Retirer ce dossier de la collection</translation>
</message>
<message>
<source>Removed</source>
<translation>Retirées</translation>
</message>
<message>
<source>Rename one.</source>
<translation>Renommez-en une.</translation>
</message>
<message>
<source>Repeated blocks, by year</source>
<translation>Bois répétés, par année</translation>
</message>
<message>
<source>Reset the &amp;corners</source>
<translation>Rétablir les &amp;coins</translation>
</message>
<message>
<source>Reset the corners</source>
<translation>Rétablir les coins</translation>
</message>
<message>
<source>Restore</source>
<translation>Restaurer</translation>
</message>
<message>
<source>Restore to the collection</source>
<translation>Remettre dans la collection</translation>
</message>
<message>
<source>Retake</source>
<translation>Refaire</translation>
</message>
<message>
<source>Retake under</source>
<translation>Refaire sous</translation>
</message>
<message>
<source>Retrieval</source>
<translation>Recherche</translation>
</message>
<message>
<source>Review</source>
<translation>Vérifier</translation>
</message>
<message>
<source>Review at best</source>
<translation>À vérifier au mieux</translation>
</message>
<message>
<source>Run Tesseract</source>
<translation>Lancer Tesseract</translation>
</message>
<message>
<source>S&amp;ort by</source>
<translation>Tr&amp;ier par</translation>
</message>
<message>
<source>S&amp;tudy</source>
<translation>É&amp;tude</translation>
</message>
<message>
<source>Same block</source>
<translation>Même bois</translation>
</message>
<message>
<source>Same book (mAP)</source>
<translation>Même livre (mAP)</translation>
</message>
<message>
<source>Same style (mAP)</source>
<translation>Même style (mAP)</translation>
</message>
<message>
<source>Save a copy without one.</source>
<translation>Enregistrez-en une copie sans mot de passe.</translation>
</message>
<message>
<source>Save and use the profile…</source>
<translation>Enregistrer et utiliser le profil…</translation>
</message>
<message>
<source>Save it as CSV or XLSX.</source>
<translation>Enregistrez-le en CSV ou XLSX.</translation>
</message>
<message>
<source>Save it as JPEG, PNG or TIFF.</source>
<translation>Enregistrez-le en JPEG, PNG ou TIFF.</translation>
</message>
<message>
<source>Save the profile under its name</source>
<translation>Enregistrer le profil sous son nom</translation>
</message>
<message>
<source>Saved as you go in {name}</source>
<translation>Enregistrement continu dans {name}</translation>
</message>
<message>
<source>Saved to {path}.</source>
<translation>Enregistré dans {path}.</translation>
</message>
<message>
<source>Scan (dpi)</source>
<translation>Résol. (ppp)</translation>
</message>
<message>
<source>Score</source>
<translation>Score</translation>
</message>
<message>
<source>Score photos as they arrive in a folder</source>
<translation>Analyser les photos à mesure qu’elles arrivent dans un dossier</translation>
</message>
<message>
<source>Scores and thresholds</source>
<translation>Scores et seuils</translation>
</message>
<message>
<source>Scoring</source>
<translation>Analyse</translation>
</message>
<message>
<source>Scoring against transcriptions needs Tesseract, which is not installed. To get it, run 'sudo apt install tesseract-ocr' on Debian or Ubuntu Linux, 'brew install tesseract' on macOS, or 'winget install UB-Mannheim.TesseractOCR' on Windows.</source>
<translation>La comparaison aux transcriptions demande Tesseract, qui n’est pas installé. Pour l’obtenir, lancez « sudo apt install tesseract-ocr » sous Debian ou Ubuntu, « brew install tesseract » sous macOS, ou « winget install UB-Mannheim.TesseractOCR » sous Windows.</translation>
</message>
<message>
<source>Scoring your labels</source>
<translation>Évaluation de vos étiquettes</translation>
</message>
<message>
<source>Scoring your labels…</source>
<translation>Évaluation de vos étiquettes…</translation>
</message>
<message>
<source>Search &amp;names and labels</source>
<translation>Chercher dans les &amp;noms et les étiquettes</translation>
</message>
<message>
<source>Search names and labels</source>
<translation>Noms et étiquettes</translation>
</message>
<message>
<source>Search ornamental initials by example, and learn which photos of documents will fail OCR. Its code is under the MIT licence; the desktop bundle as a whole is under the GNU GPL, version 3.</source>
<translation>Cherchez des lettrines par l’exemple, et sachez quelles photos de documents échoueront à l’OCR. Son code est sous licence MIT ; l’application autonome, dans son ensemble, est sous GNU GPL version 3.</translation>
</message>
<message>
<source>Search with an &amp;image…</source>
<translation>Chercher par &amp;image…</translation>
</message>
<message>
<source>Search with an image</source>
<translation>Chercher par image</translation>
</message>
<message>
<source>Search with the box</source>
<translation>Chercher avec le cadre</translation>
</message>
<message>
<source>Search with the whole image</source>
<translation>Chercher avec toute l’image</translation>
</message>
<message>
<source>Searching with these {n} images together.</source>
<translation>Recherche avec ces {n} images à la fois.</translation>
</message>
<message>
<source>Searching…</source>
<translation>Recherche…</translation>
</message>
<message>
<source>Second lettrine</source>
<translation>Seconde lettrine</translation>
</message>
<message>
<source>Select a lettrine to see it large, and to label it.</source>
<translation>Sélectionnez une lettrine pour la voir en grand et l’étiqueter.</translation>
</message>
<message>
<source>Select all</source>
<translation>Tout sélectionner</translation>
</message>
<message>
<source>Select nothing</source>
<translation>Ne rien sélectionner</translation>
</message>
<message>
<source>Selected</source>
<translation>Sélection</translation>
</message>
<message>
<source>Selection or results as &amp;images…</source>
<translation>La sélection ou les résultats en &amp;images…</translation>
</message>
<message>
<source>Selection or results as a &amp;plate…</source>
<translation>La sélection ou les résultats en &amp;planche…</translation>
</message>
<message>
<source>Selection or results as a &amp;table…</source>
<translation>La sélection ou les résultats en &amp;tableau…</translation>
</message>
<message>
<source>Set the &amp;style</source>
<translation>Attribuer le &amp;style</translation>
</message>
<message>
<source>Set the letter</source>
<translation>Attribuer la lettre</translation>
</message>
<message>
<source>Set the style</source>
<translation>Attribuer le style</translation>
</message>
<message>
<source>Shadow</source>
<translation>Ombre</translation>
</message>
<message>
<source>Shelfmark</source>
<translation>Cote</translation>
</message>
<message>
<source>Show all</source>
<translation>Tout voir</translation>
</message>
<message>
<source>Show on its &amp;page, or cut from it</source>
<translation>Voir sur sa &amp;page, ou y découper</translation>
</message>
<message>
<source>Show only these: {verdict}</source>
<translation>N’afficher que celles-ci : {verdict}</translation>
</message>
<message>
<source>Show the list</source>
<translation>Voir la liste</translation>
</message>
<message>
<source>Side by side</source>
<translation>Côte à côte</translation>
</message>
<message>
<source>Similarity</source>
<translation>Similarité</translation>
</message>
<message>
<source>Something unexpected went wrong. What you saved is safe. The details are in {path}.</source>
<translation>Une erreur inattendue s’est produite. Ce qui est enregistré est intact. Les détails sont dans {path}.</translation>
</message>
<message>
<source>Spatial frequency</source>
<translation>Fréquence spatiale</translation>
</message>
<message>
<source>Split it.</source>
<translation>Scindez-le.</translation>
</message>
<message>
<source>Squared gradient</source>
<translation>Gradient au carré</translation>
</message>
<message>
<source>Stage</source>
<translation>Étape</translation>
</message>
<message>
<source>Start an empty batch; this one stays saved</source>
<translation>Commencer un lot vide ; celui-ci reste enregistré</translation>
</message>
<message>
<source>Statistics</source>
<translation>Statistiques</translation>
</message>
<message>
<source>Status</source>
<translation>État</translation>
</message>
<message>
<source>Steerable filters</source>
<translation>Filtres orientables</translation>
</message>
<message>
<source>Style</source>
<translation>Style</translation>
</message>
<message>
<source>Style confirmed</source>
<translation>Style confirmé</translation>
</message>
<message>
<source>Style suggested</source>
<translation>Style suggéré</translation>
</message>
<message>
<source>Sum</source>
<translation>Somme</translation>
</message>
<message>
<source>Sum of wavelet coefficients</source>
<translation>Somme des coefficients d’ondelettes</translation>
</message>
<message>
<source>TF-IDF</source>
<translation>TF-IDF</translation>
</message>
<message>
<source>Tables</source>
<translation>Tableaux</translation>
</message>
<message>
<source>Tanh</source>
<translation>Tanh</translation>
</message>
<message>
<source>Tenengrad</source>
<translation>Tenengrad</translation>
</message>
<message>
<source>Tenengrad variance</source>
<translation>Variance de Tenengrad</translation>
</message>
<message>
<source>Tesseract failed: {cause}</source>
<translation>Tesseract a échoué : {cause}</translation>
</message>
<message>
<source>Tesseract lacks the language '{code}'. Install that language.</source>
<translation>Il manque à Tesseract la langue « {code} ». Installez-la.</translation>
</message>
<message>
<source>Tesseract's language</source>
<translation>Langue de Tesseract</translation>
</message>
<message>
<source>Tesseract's name for the language, such as eng or fra.</source>
<translation>Le nom que Tesseract donne à la langue, par exemple fra ou eng.</translation>
</message>
<message>
<source>Text cut off</source>
<translation>Texte coupé</translation>
</message>
<message>
<source>Text too small</source>
<translation>Texte trop petit</translation>
</message>
<message>
<source>The average amount of detail at the finest scale.</source>
<translation>La quantité moyenne de détails à l’échelle la plus fine.</translation>
</message>
<message>
<source>The average steepness of the change from one pixel to the next.</source>
<translation>La pente moyenne du passage d’un pixel au suivant.</translation>
</message>
<message>
<source>The average step between neighbouring pixels, where there is one.</source>
<translation>Le saut moyen entre pixels voisins, là où il y en a un.</translation>
</message>
<message>
<source>The average strength of the edges that a Sobel filter finds.</source>
<translation>La force moyenne des contours que trouve un filtre de Sobel.</translation>
</message>
<message>
<source>The batch is now judged by the profile “{name}”.</source>
<translation>Le lot est désormais jugé selon le profil « {name} ».</translation>
</message>
<message>
<source>The closest in manner: finds the rest of an alphabet, and suits any graphic</source>
<translation>Les plus proches par la manière : retrouve le reste d’un alphabet, et convient à tout ornement</translation>
</message>
<message>
<source>The cu&amp;rves…</source>
<translation>Les cou&amp;rbes…</translation>
</message>
<message>
<source>The file of {n} lettrine is missing.</source>
<translation>Le fichier de {n} lettrine est absent.</translation>
</message>
<message>
<source>The files of {n} lettrines are missing.</source>
<translation>Les fichiers de {n} lettrines sont absents.</translation>
</message>
<message>
<source>The fused focus score is better: its pooled correlation (LCC) rises from {before:.3f} to {after:.3f}.</source>
<translation>Le score de netteté fusionné est meilleur : sa corrélation globale (LCC) passe de {before:.3f} à {after:.3f}.</translation>
</message>
<message>
<source>The fused focus score is left as it was: its pooled correlation (LCC) is {before:.3f}, and the best other gave {after:.3f}.</source>
<translation>Le score de netteté fusionné reste inchangé : sa corrélation globale (LCC) est de {before:.3f}, et le meilleur autre a donné {after:.3f}.</translation>
</message>
<message>
<source>The gap between the darkest and the brightest pixel.</source>
<translation>L’écart entre le pixel le plus sombre et le plus clair.</translation>
</message>
<message>
<source>The keys 1 to 4 choose a corner for the arrows to move.</source>
<translation>Les touches 1 à 4 choisissent un coin, que les flèches déplacent.</translation>
</message>
<message>
<source>The lettrine in view</source>
<translation>La lettrine affichée</translation>
</message>
<message>
<source>The measures are added up, each with the weight that calibration gave it.</source>
<translation>Les mesures sont additionnées, chacune avec le poids que lui a donné l’étalonnage.</translation>
</message>
<message>
<source>The measures are added up.</source>
<translation>Les mesures sont additionnées.</translation>
</message>
<message>
<source>The measures are averaged.</source>
<translation>On prend la moyenne des mesures.</translation>
</message>
<message>
<source>The measures are multiplied.</source>
<translation>Les mesures sont multipliées.</translation>
</message>
<message>
<source>The middle measure decides.</source>
<translation>La mesure du milieu décide.</translation>
</message>
<message>
<source>The most common test of blur: the spread of the finest detail.</source>
<translation>Le test de flou le plus courant : la dispersion des détails les plus fins.</translation>
</message>
<message>
<source>The most doubtful measure decides.</source>
<translation>La mesure la plus pessimiste décide.</translation>
</message>
<message>
<source>The most hopeful measure decides.</source>
<translation>La mesure la plus optimiste décide.</translation>
</message>
<message>
<source>The name {name} is taken in exported tables. Choose another.</source>
<translation>Le nom {name} est réservé dans les tableaux exportés. Choisissez-en un autre.</translation>
</message>
<message>
<source>The nearest {shown} of {total}</source>
<translation>Les {shown} plus proches sur {total}</translation>
</message>
<message>
<source>The page</source>
<translation>La page</translation>
</message>
<message>
<source>The page seen square-on, as it will be exported.</source>
<translation>La page vue de face, telle qu’elle sera exportée.</translation>
</message>
<message>
<source>The page's overall contrast, as the standard deviation of its greys.</source>
<translation>Le contraste global de la page, soit l’écart type de ses gris.</translation>
</message>
<message>
<source>The page's overall contrast, relative to its brightness.</source>
<translation>Le contraste global de la page, rapporté à sa luminosité.</translation>
</message>
<message>
<source>The pairs that you recorded</source>
<translation>Les paires que vous avez notées</translation>
</message>
<message>
<source>The paper's Table II</source>
<translation>Le tableau II de l’article</translation>
</message>
<message>
<source>The paper's Table II, for your photos</source>
<translation>Le tableau II de l’article, pour vos photos</translation>
</message>
<message>
<source>The paper's box</source>
<translation>Le cadre de l’article</translation>
</message>
<message>
<source>The paper's experiment: ten lettrines of each style are known, and the k nearest of them name each of the rest.</source>
<translation>L’expérience de l’article : dix lettrines de chaque style sont connues, et les k plus proches d’entre elles nomment chacune des autres.</translation>
</message>
<message>
<source>The paper's first step: a median filter wipes out the text.</source>
<translation>Première étape de l’article : un filtre médian efface le texte.</translation>
</message>
<message>
<source>The paper's method</source>
<translation>Méthode de l’article</translation>
</message>
<message>
<source>The paper's method: the same peculiar 3×3 patterns</source>
<translation>La méthode de l’article : les mêmes motifs 3×3 caractéristiques</translation>
</message>
<message>
<source>The paper's score. It orders shots of one page, but means little from one page to another.</source>
<translation>Le score de l’article. Il classe les prises de vue d’une même page, mais dit peu d’une page à l’autre.</translation>
</message>
<message>
<source>The paper's second step: the largest bright region. Its box is where the focus measures are taken.</source>
<translation>Seconde étape de l’article : la plus grande zone claire. Les mesures de netteté sont prises dans son cadre.</translation>
</message>
<message>
<source>The passing pages, rectified, as &amp;images…</source>
<translation>Les pages admises, redressées, en &amp;images…</translation>
</message>
<message>
<source>The passing pages, rectified, as a &amp;PDF…</source>
<translation>Les pages admises, redressées, en &amp;PDF…</translation>
</message>
<message>
<source>The photo in view</source>
<translation>La photo affichée</translation>
</message>
<message>
<source>The photo, with the page's outline. Drag a corner to correct it.</source>
<translation>La photo, avec le contour de la page. Faites glisser un coin pour le corriger.</translation>
</message>
<message>
<source>The photos that you accepted and rejected in this batch set the thresholds.</source>
<translation>Les photos que vous avez acceptées et rejetées dans ce lot fixent les seuils.</translation>
</message>
<message>
<source>The predicted accuracy is closer: its mean error falls from {before:.3f} to {after:.3f}.</source>
<translation>La précision prédite est plus juste : son erreur moyenne passe de {before:.3f} à {after:.3f}.</translation>
</message>
<message>
<source>The predicted accuracy is left as it was: its mean error is {before:.3f}, and fitting gave {after:.3f}.</source>
<translation>La précision prédite reste inchangée : son erreur moyenne est de {before:.3f}, et l’ajustement a donné {after:.3f}.</translation>
</message>
<message>
<source>The profile</source>
<translation>Le profil</translation>
</message>
<message>
<source>The same kind of ground, whatever the letter or the book</source>
<translation>Le même genre de fond, quels que soient la lettre et le livre</translation>
</message>
<message>
<source>The share of the visible characters that OCR should read, predicted without running it.</source>
<translation>La part des caractères visibles que l’OCR devrait lire, prédite sans le lancer.</translation>
</message>
<message>
<source>The strength of smoothed edges, each taken in its own direction.</source>
<translation>La force des contours lissés, chacun pris dans sa propre direction.</translation>
</message>
<message>
<source>The strength of the finest detail, relative to the page's brightness.</source>
<translation>La force des détails les plus fins, rapportée à la luminosité de la page.</translation>
</message>
<message>
<source>The transcription is too short to score against.</source>
<translation>La transcription est trop courte pour servir de référence.</translation>
</message>
<message>
<source>The true text of photo.jpg lies beside it as photo.txt. We read the batch's photos with Tesseract, and compare.</source>
<translation>Le texte exact de photo.jpg se trouve à côté, dans photo.txt. Nous lisons les photos du lot avec Tesseract, puis comparons.</translation>
</message>
<message>
<source>The two are unrelated.</source>
<translation>Les deux n’ont pas de rapport.</translation>
</message>
<message>
<source>The two zoom and move together.</source>
<translation>Les deux se zooment et se déplacent ensemble.</translation>
</message>
<message>
<source>The whole &amp;catalogue…</source>
<translation>Tout le &amp;catalogue…</translation>
</message>
<message>
<source>The whole image</source>
<translation>Toute l’image</translation>
</message>
<message>
<source>The worst text: {share} readable. Click the photo to look elsewhere.</source>
<translation>Le pire texte : lisible à {share}. Cliquez sur la photo pour voir ailleurs.</translation>
</message>
<message>
<source>The z-score squeezed between 0 and 1, the average being 0.5.</source>
<translation>Le score z ramené entre 0 et 1, la moyenne valant 0,5.</translation>
</message>
<message>
<source>Their sizes on paper differ by {share}: too much for one block, unless a resolution is wrong.</source>
<translation>Leurs tailles sur le papier diffèrent de {share} : c’est trop pour un même bois, sauf erreur de résolution.</translation>
</message>
<message>
<source>These are this image's own curves and patterns. To find others like it, index a folder of initials.</source>
<translation>Voici les courbes et les motifs de cette image. Pour en trouver de semblables, indexez un dossier de lettrines.</translation>
</message>
<message>
<source>These measures are slow: photos will take several times longer to score.</source>
<translation>Ces mesures sont lentes : l’analyse des photos prendra plusieurs fois plus de temps.</translation>
</message>
<message>
<source>These photos are all equally good. Calibrating needs both good ones and bad ones.</source>
<translation>Ces photos se valent toutes. L’étalonnage en demande de bonnes et de mauvaises.</translation>
</message>
<message>
<source>They zoom and move together.</source>
<translation>Elles se zooment et se déplacent ensemble.</translation>
</message>
<message>
<source>This image is not in the collection.</source>
<translation>Cette image n’est pas dans la collection.</translation>
</message>
<message>
<source>This photo has not been scored yet.</source>
<translation>Cette photo n’a pas encore été analysée.</translation>
</message>
<message>
<source>Thresholded absolute gradient</source>
<translation>Gradient absolu seuillé</translation>
</message>
<message>
<source>Thumbnail size</source>
<translation>Taille des vignettes</translation>
</message>
<message>
<source>Tint the text green, amber or red by how well it will read</source>
<translation>Teinter le texte en vert, orange ou rouge selon sa lisibilité</translation>
</message>
<message>
<source>To confirm, least certain first</source>
<translation>À confirmer, les moins sûres d’abord</translation>
</message>
<message>
<source>To retake</source>
<translation>À refaire</translation>
</message>
<message>
<source>To search, drop an image here or double-click a lettrine.</source>
<translation>Pour chercher, déposez une image ou double-cliquez sur une lettrine.</translation>
</message>
<message>
<source>Too dark</source>
<translation>Trop sombre</translation>
</message>
<message>
<source>True accuracy</source>
<translation>Précision réelle</translation>
</message>
<message>
<source>Try the samples</source>
<translation>Essayer les exemples</translation>
</message>
<message>
<source>Turn</source>
<translation>Tourner</translation>
</message>
<message>
<source>Turn &amp;left</source>
<translation>Tourner à &amp;gauche</translation>
</message>
<message>
<source>Turn off the flash, or tilt the page away from the light.</source>
<translation>Coupez le flash, ou inclinez la page à l’opposé de la lumière.</translation>
</message>
<message>
<source>Turn on a light, or move to a window.</source>
<translation>Allumez une lampe, ou approchez-vous d’une fenêtre.</translation>
</message>
<message>
<source>Type whole lines.</source>
<translation>Saisissez des lignes entières.</translation>
</message>
<message>
<source>Undecided</source>
<translation>Sans décision</translation>
</message>
<message>
<source>Under 50%</source>
<translation>Sous 50 %</translation>
</message>
<message>
<source>Under 70%</source>
<translation>Sous 70 %</translation>
</message>
<message>
<source>Under 90%</source>
<translation>Sous 90 %</translation>
</message>
<message>
<source>Undo</source>
<translation>Annuler</translation>
</message>
<message>
<source>Unlike {name}</source>
<translation>Pas comme {name}</translation>
</message>
<message>
<source>Unreadable</source>
<translation>Illisible</translation>
</message>
<message>
<source>Update docinspect to open it.</source>
<translation>Mettez docinspect à jour pour l’ouvrir.</translation>
</message>
<message>
<source>Use my decisions</source>
<translation>Utiliser mes décisions</translation>
</message>
<message>
<source>Use subfolder names as</source>
<translation>Prendre le nom du sous-dossier comme</translation>
</message>
<message>
<source>Variance of Laplacian</source>
<translation>Variance du laplacien</translation>
</message>
<message>
<source>Variance of wavelet coefficients</source>
<translation>Variance des coefficients d’ondelettes</translation>
</message>
<message>
<source>Verdict</source>
<translation>Verdict</translation>
</message>
<message>
<source>Verdicts: accept from {accept}, retake under {retake}.</source>
<translation>Verdicts : accepter dès {accept}, refaire sous {retake}.</translation>
</message>
<message>
<source>View</source>
<translation>Affichage</translation>
</message>
<message>
<source>Vollath's autocorrelation</source>
<translation>Autocorrélation de Vollath</translation>
</message>
<message>
<source>Waiting</source>
<translation>En attente</translation>
</message>
<message>
<source>Watch a folder</source>
<translation>Surveiller un dossier</translation>
</message>
<message>
<source>Watch a folder…</source>
<translation>Surveiller un dossier…</translation>
</message>
<message>
<source>Wavelet</source>
<translation>Ondelettes</translation>
</message>
<message>
<source>When a photo has this defect</source>
<translation>Quand une photo a ce défaut</translation>
</message>
<message>
<source>Where are the images now?</source>
<translation>Où sont les images à présent ?</translation>
</message>
<message>
<source>Where you clicked.</source>
<translation>Là où vous avez cliqué.</translation>
</message>
<message>
<source>Withdraw a decision</source>
<translation>Retirer une décision</translation>
</message>
<message>
<source>Year</source>
<translation>Année</translation>
</message>
<message>
<source>You can still browse, label and search.</source>
<translation>Vous pouvez toujours parcourir, étiqueter et chercher.</translation>
</message>
<message>
<source>Your decision will apply to the {n} selected photos.</source>
<translation>Votre décision vaudra pour les {n} photos sélectionnées.</translation>
</message>
<message>
<source>Your decision: none yet</source>
<translation>Votre décision : aucune</translation>
</message>
<message>
<source>Your decision: {decision}, {time}</source>
<translation>Votre décision : {decision}, {time}</translation>
</message>
<message>
<source>Z-score</source>
<translation>Score z</translation>
</message>
<message>
<source>Zipf</source>
<translation>Zipf</translation>
</message>
<message>
<source>Zipf's law: on log scales, occurrences fall with rank along a line. Dashes are that line; dots are the fit in three segments.</source>
<translation>Loi de Zipf : en échelles logarithmiques, les occurrences décroissent avec le rang selon une droite. Les tirets sont cette droite ; les pointillés, l’ajustement en trois segments.</translation>
</message>
<message>
<source>Zoom with the wheel, or + and −. Drag or use the arrows to move.</source>
<translation>Zoomez avec la molette, ou avec + et −. Déplacez à la souris ou avec les flèches.</translation>
</message>
<message>
<source>a file of this name exists</source>
<translation>un fichier de ce nom existe déjà</translation>
</message>
<message>
<source>a newer version of docinspect saved this file</source>
<translation>ce fichier vient d’une version plus récente de docinspect</translation>
</message>
<message>
<source>a quote opened on line {line} is never closed</source>
<translation>un guillemet ouvert à la ligne {line} n’est jamais fermé</translation>
</message>
<message>
<source>accept from {score}</source>
<translation>accepter dès {score}</translation>
</message>
<message>
<source>all 24</source>
<translation>les 24</translation>
</message>
<message>
<source>another line gives the same lettrine other labels</source>
<translation>une autre ligne donne d’autres étiquettes à la même lettrine</translation>
</message>
<message>
<source>another program is holding the file open</source>
<translation>un autre programme garde le fichier ouvert</translation>
</message>
<message>
<source>at the bottom</source>
<translation>en bas</translation>
</message>
<message>
<source>at the bottom left</source>
<translation>en bas à gauche</translation>
</message>
<message>
<source>at the bottom right</source>
<translation>en bas à droite</translation>
</message>
<message>
<source>at the top</source>
<translation>en haut</translation>
</message>
<message>
<source>at the top left</source>
<translation>en haut à gauche</translation>
</message>
<message>
<source>at the top right</source>
<translation>en haut à droite</translation>
</message>
<message>
<source>black</source>
<translation>noir</translation>
</message>
<message>
<source>criblé</source>
<translation>criblé</translation>
</message>
<message>
<source>file missing: thumbnail shown</source>
<translation>fichier absent : vignette affichée</translation>
</message>
<message>
<source>hatched</source>
<translation>hachuré</translation>
</message>
<message>
<source>in the middle</source>
<translation>au milieu</translation>
</message>
<message>
<source>it already holds {name} under {place}</source>
<translation>il contient déjà {name} dans {place}</translation>
</message>
<message>
<source>it is closed, or open only to read</source>
<translation>il est fermé, ou ouvert en lecture seule</translation>
</message>
<message>
<source>it is open in another docinspect window or command ({owner})</source>
<translation>il est ouvert dans une autre fenêtre ou commande de docinspect ({owner})</translation>
</message>
<message>
<source>line {line} has more cells than the header has names</source>
<translation>la ligne {line} a plus de cellules que l’en-tête n’a de noms</translation>
</message>
<message>
<source>line {line} has no valid accuracy</source>
<translation>la ligne {line} n’a pas de précision valide</translation>
</message>
<message>
<source>line {line} has no valid page number</source>
<translation>la ligne {line} n’a pas de numéro de page valide</translation>
</message>
<message>
<source>line {line} names no file</source>
<translation>la ligne {line} ne nomme aucun fichier</translation>
</message>
<message>
<source>no lettrine has this name</source>
<translation>aucune lettrine ne porte ce nom</translation>
</message>
<message>
<source>no row gives an accuracy</source>
<translation>aucune ligne ne donne de précision</translation>
</message>
<message>
<source>no such file or folder</source>
<translation>fichier ou dossier introuvable</translation>
</message>
<message>
<source>on the left</source>
<translation>à gauche</translation>
</message>
<message>
<source>on the right</source>
<translation>à droite</translation>
</message>
<message>
<source>other</source>
<translation>autre</translation>
</message>
<message>
<source>permission was refused</source>
<translation>l’accès a été refusé</translation>
</message>
<message>
<source>plain</source>
<translation>sans ornement</translation>
</message>
<message>
<source>retake under {score}</source>
<translation>refaire sous {score}</translation>
</message>
<message>
<source>several sheets hold such a table</source>
<translation>plusieurs feuilles contiennent un tel tableau</translation>
</message>
<message>
<source>several values</source>
<translation>plusieurs valeurs</translation>
</message>
<message>
<source>the PDF is locked with a password</source>
<translation>le PDF est protégé par un mot de passe</translation>
</message>
<message>
<source>the XML declares entities, which we never expand</source>
<translation>le XML déclare des entités, que nous ne développons jamais</translation>
</message>
<message>
<source>the disk could not be read or written</source>
<translation>le disque n’a pas pu être lu ou écrit</translation>
</message>
<message>
<source>the disk is full</source>
<translation>le disque est plein</translation>
</message>
<message>
<source>the disk is read-only</source>
<translation>le disque est en lecture seule</translation>
</message>
<message>
<source>the file has no page {n}</source>
<translation>le fichier n’a pas de page {n}</translation>
</message>
<message>
<source>the file has over {n} pages</source>
<translation>le fichier a plus de {n} pages</translation>
</message>
<message>
<source>the file is cut short</source>
<translation>le fichier est tronqué</translation>
</message>
<message>
<source>the file is damaged</source>
<translation>le fichier est endommagé</translation>
</message>
<message>
<source>the file is damaged or cut short</source>
<translation>le fichier est endommagé ou tronqué</translation>
</message>
<message>
<source>the file is damaged, or is not a profile</source>
<translation>le fichier est endommagé, ou n’est pas un profil</translation>
</message>
<message>
<source>the file is empty</source>
<translation>le fichier est vide</translation>
</message>
<message>
<source>the file is not a docinspect batch</source>
<translation>le fichier n’est pas un lot docinspect</translation>
</message>
<message>
<source>the file is not a docinspect collection</source>
<translation>le fichier n’est pas une collection docinspect</translation>
</message>
<message>
<source>the file is not a profile</source>
<translation>le fichier n’est pas un profil</translation>
</message>
<message>
<source>the file is not a table that we can read</source>
<translation>le fichier n’est pas un tableau que nous sachions lire</translation>
</message>
<message>
<source>the file is not an image of a kind that we read</source>
<translation>le fichier n’est pas une image d’un type que nous sachions lire</translation>
</message>
<message>
<source>the image has over {n} megapixels</source>
<translation>l’image dépasse {n} mégapixels</translation>
</message>
<message>
<source>the layout file is broken, so its page was passed over</source>
<translation>le fichier de mise en page est défectueux, et sa page a été ignorée</translation>
</message>
<message>
<source>the layout file is over {n} MB</source>
<translation>le fichier de mise en page dépasse {n} Mo</translation>
</message>
<message>
<source>the name must end in one of {suffixes}</source>
<translation>le nom doit se terminer par l’une des extensions {suffixes}</translation>
</message>
<message>
<source>the profile has a missing or wrong value for {field}</source>
<translation>le profil a une valeur absente ou erronée pour {field}</translation>
</message>
<message>
<source>the table has over {n} columns</source>
<translation>le tableau a plus de {n} colonnes</translation>
</message>
<message>
<source>the table has over {n} rows</source>
<translation>le tableau a plus de {n} lignes</translation>
</message>
<message>
<source>the table is over {n} MB</source>
<translation>le tableau dépasse {n} Mo</translation>
</message>
<message>
<source>the table needs a header row with {columns}</source>
<translation>il faut au tableau une ligne d’en-tête avec {columns}</translation>
</message>
<message>
<source>the transcription is not cut into the {n} pages of its scan</source>
<translation>la transcription n’est pas découpée selon les {n} pages de sa numérisation</translation>
</message>
<message>
<source>the transcription is too short</source>
<translation>la transcription est trop courte</translation>
</message>
<message>
<source>there is not enough memory to open it</source>
<translation>la mémoire manque pour l’ouvrir</translation>
</message>
<message>
<source>this is a folder</source>
<translation>c’est un dossier</translation>
</message>
<message>
<source>this is one of the originals</source>
<translation>c’est l’un des originaux</translation>
</message>
<message>
<source>this lies in the watched folder</source>
<translation>cet emplacement est dans le dossier surveillé</translation>
</message>
<message>
<source>throughout</source>
<translation>partout</translation>
</message>
<message>
<source>two columns are named {name}</source>
<translation>deux colonnes s’appellent {name}</translation>
</message>
<message>
<source>unsure</source>
<translation>incertain</translation>
</message>
<message>
<source>watching {folder}</source>
<translation>surveillance de {folder}</translation>
</message>
<message>
<source>white</source>
<translation>blanc</translation>
</message>
<message>
<source>{column} was changed on {n} lettrines.</source>
<translation>Le champ {column} a été modifié pour {n} lettrines.</translation>
</message>
<message>
<source>{confirmed} confirmed, {suggested} suggested</source>
<translation>Confirmées : {confirmed}. Suggérées : {suggested}</translation>
</message>
<message>
<source>{defect} {where}. {advice}</source>
<translation>{defect} {where}. {advice}</translation>
</message>
<message>
<source>{done} of {total}</source>
<translation>{done} sur {total}</translation>
</message>
<message>
<source>{dpi:.0f}, says the file</source>
<translation>{dpi:.0f}, selon le fichier</translation>
</message>
<message>
<source>{kind}, for the best subset of up to four measures. Chosen and scored on the same photos, so it flatters.</source>
<translation>{kind}, pour le meilleur sous-ensemble de quatre mesures au plus. Choisi et évalué sur les mêmes photos, il est flatteur.</translation>
</message>
<message>
<source>{name}, page {n}</source>
<translation>{name}, page {n}</translation>
</message>
<message>
<source>{name}: {cause}. {remedy}</source>
<translation>{name} : {cause}. {remedy}</translation>
</message>
<message>
<source>{n} accept</source>
<translation>{n} à accepter</translation>
</message>
<message>
<source>{n} decided</source>
<translation>{n} avec décision</translation>
</message>
<message>
<source>{n} file could not be read.</source>
<translation>{n} fichier n’a pas pu être lu.</translation>
</message>
<message>
<source>{n} files could not be read.</source>
<translation>{n} fichiers n’ont pas pu être lus.</translation>
</message>
<message>
<source>{n} found in its new place.</source>
<translation>{n} retrouvée à son nouvel emplacement.</translation>
</message>
<message>
<source>{n} found in their new place.</source>
<translation>{n} retrouvées à leur nouvel emplacement.</translation>
</message>
<message>
<source>{n} has lost its file.</source>
<translation>{n} a perdu son fichier.</translation>
</message>
<message>
<source>{n} have lost their files.</source>
<translation>{n} ont perdu leur fichier.</translation>
</message>
<message>
<source>{n} impression of the same block</source>
<translation>{n} tirage du même bois</translation>
</message>
<message>
<source>{n} impressions of the same block</source>
<translation>{n} tirages du même bois</translation>
</message>
<message>
<source>{n} lettrine</source>
<translation>{n} lettrine</translation>
</message>
<message>
<source>{n} lettrine added.</source>
<translation>{n} lettrine ajoutée.</translation>
</message>
<message>
<source>{n} lettrine was matched.</source>
<translation>{n} lettrine a été appariée.</translation>
</message>
<message>
<source>{n} lettrine was removed. Its file is untouched.</source>
<translation>{n} lettrine a été retirée. Son fichier est intact.</translation>
</message>
<message>
<source>{n} lettrines</source>
<translation>{n} lettrines</translation>
</message>
<message>
<source>{n} lettrines added.</source>
<translation>{n} lettrines ajoutées.</translation>
</message>
<message>
<source>{n} lettrines have this name; give its folder too</source>
<translation>{n} lettrines portent ce nom ; indiquez aussi son dossier</translation>
</message>
<message>
<source>{n} lettrines selected</source>
<translation>{n} lettrines sélectionnées</translation>
</message>
<message>
<source>{n} lettrines were matched.</source>
<translation>{n} lettrines ont été appariées.</translation>
</message>
<message>
<source>{n} lettrines were removed. Their files are untouched.</source>
<translation>{n} lettrines ont été retirées. Leurs fichiers sont intacts.</translation>
</message>
<message>
<source>{n} min left</source>
<translation>encore {n} min</translation>
</message>
<message>
<source>{n} no text</source>
<translation>{n} sans texte</translation>
</message>
<message>
<source>{n} of your labels was replaced.</source>
<translation>{n} de vos étiquettes a été remplacée.</translation>
</message>
<message>
<source>{n} of your labels were replaced.</source>
<translation>{n} de vos étiquettes ont été remplacées.</translation>
</message>
<message>
<source>{n} pattern kept</source>
<translation>{n} motif retenu</translation>
</message>
<message>
<source>{n} patterns kept</source>
<translation>{n} motifs retenus</translation>
</message>
<message>
<source>{n} photo</source>
<translation>{n} photo</translation>
</message>
<message>
<source>{n} photos</source>
<translation>{n} photos</translation>
</message>
<message>
<source>{n} picture is only a thumbnail, as its file is missing.</source>
<translation>{n} image n’est qu’une vignette, car son fichier est absent.</translation>
</message>
<message>
<source>{n} pictures are only thumbnails, as their files are missing.</source>
<translation>{n} images ne sont que des vignettes, car leurs fichiers sont absents.</translation>
</message>
<message>
<source>{n} retake</source>
<translation>{n} à refaire</translation>
</message>
<message>
<source>{n} review</source>
<translation>{n} à vérifier</translation>
</message>
<message>
<source>{n} row was not used.</source>
<translation>{n} ligne n’a pas été utilisée.</translation>
</message>
<message>
<source>{n} rows were not used.</source>
<translation>{n} lignes n’ont pas été utilisées.</translation>
</message>
<message>
<source>{n} s left</source>
<translation>encore {n} s</translation>
</message>
<message>
<source>{n} selected</source>
<translation>{n} sélectionnée</translation>
</message>
<message>
<source>{n} shown</source>
<translation>{n} à l’écran</translation>
</message>
<message>
<source>{n} suggestions</source>
<translation>{n} suggestions</translation>
</message>
<message>
<source>{n} suggestions were confirmed.</source>
<translation>{n} suggestions ont été confirmées.</translation>
</message>
<message>
<source>{n} unreadable</source>
<translation>{n} en erreur</translation>
</message>
<message>
<source>{n} updated.</source>
<translation>{n} mise à jour.</translation>
</message>
<message>
<source>{n} waiting</source>
<translation>{n} en attente</translation>
</message>
<message>
<source>{n} were updated.</source>
<translation>{n} mises à jour.</translation>
</message>
<message>
<source>{percent}%</source>
<translation>{percent} %</translation>
</message>
<message>
<source>{share} readable</source>
<translation>lisible à {share}</translation>
</message>
<message>
<source>{shown} of {whole}</source>
<translation>{shown} sur {whole}</translation>
</message>
<message>
<source>{style}? {confidence}</source>
<translation>{style} ? {confidence}</translation>
</message>
<message>
<source>{width:.0f} × {height:.0f} mm</source>
<translation>{width:.0f} × {height:.0f} mm</translation>
</message>
<message>
<source>{width} × {height} px</source>
<translation>{width} × {height} px</translation>
</message>
<message>
<source>◀ {code} decides.</source>
<translation>◀ {code} décide.</translation>
</message>
<message>
<source>★ Best</source>
<translation>★ Meilleure</translation>
</message>
</context>
</TS>
