title: notes
