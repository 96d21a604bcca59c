#!/usr/bin/env perl
# A wrong order. For a class A with the one base "0", CPython gives A 0 and Algorithm::C3 A 0 0.
use strict;
use warnings;
use Algorithm::C3;

print join( q{ }, Algorithm::C3::merge( 'A', sub { return $_[0] eq 'A' ? '0' : () } ) ), "\n";
