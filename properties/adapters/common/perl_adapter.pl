#!/usr/bin/env perl
# Perl's three C3s. The argument picks one: mro, Class::C3::XS or Algorithm::C3.
use strict;
use warnings;

use JSON::PP;
use Module::Load qw(load);
use POSIX        qw(_exit);
use Sub::Util    qw(set_subname);
use Symbol       qw(qualify_to_ref);

my $module = shift @ARGV;
load $module;
my $works_on_packages = $module ne 'Algorithm::C3';
my $cases_seen        = 0;

# The order of one class by name, given each class's bases by name.
my %linearize = (
    'mro'           => sub { my ($name) = @_; return @{ mro::get_linear_isa( $name, 'c3' ) } },
    'Class::C3::XS' => sub { my ($name) = @_; return Class::C3::XS::calculateMRO($name) },
    'Algorithm::C3' => sub {
        my ( $name, $bases_of ) = @_;
        return Algorithm::C3::merge( $name, sub { return @{ $bases_of->{ $_[0] } } } );
    },
);

# The protocol's word for an error that rejects a class, or nothing for any other error.
sub rejection {
    my ($error) = @_;
    return 'inconsistent' if $error =~ /^Inconsistent/x;
    return 'cycle'        if $error =~ /^(?:Recursive[ ]inheritance|Infinite[ ]loop)/x;
    return;
}

sub verdict {
    my ( $name, $bases_of, $index_of ) = @_;
    my @order;
    return [ @{$index_of}{@order} ] if eval { @order = $linearize{$module}->( $name, $bases_of ); 1 };
    return rejection($@) // die "$@\n";
}

# next::method goes by the name of the calling sub, so each method is given its full name.
sub define {
    my ( $package, $method, $code ) = @_;
    my $name = "${package}::$method";
    *{ qualify_to_ref($name) } = set_subname( $name, $code );
    return $code;
}

# Class::C3::XS steers plain calls through a table of inherited methods, which Class::C3 copies into
# the class. This does the same for one method, and is false if the class is rejected.
sub install_from_table {
    my ( $class, $method ) = @_;
    if ( !eval { Class::C3::XS::_calculate_method_dispatch_table( $class, {} ); 1 } ) {
        return 0 if rejection($@);
        die "$@\n";
    }
    my $entry = *{ qualify_to_ref('Class::C3::MRO') }{HASH}->{$class}{methods}{$method};
    *{ qualify_to_ref("${class}::$method") } = $entry->{code} if $entry;
    return 1;
}

# The index of the class whose method a call reaches, or undef.
sub look_up {
    my ( $names, $method, $lookup ) = @_;
    my $class = $names->[ $lookup->{class} ];
    my $after = defined $lookup->{after} ? $names->[ $lookup->{after} ] : undef;
    for my $index ( @{ $lookup->{defined_in} } ) {
        next if defined $after && $names->[$index] eq $after;
        define( $names->[$index], $method, sub { return 0 + $index } );
    }
    if    ( $module eq 'mro' ) { mro::set_mro( $class, 'c3' ) }
    elsif ( !defined $after )  { install_from_table( $class, $method ) or return }
    my $start = defined $after ? define( $after, $method, sub { return $_[0]->next::method } ) : $method;
    my $found;
    return $found if eval { $found = bless( {}, $class )->$start; 1 };
    return        if $@ =~ /^(?:Can't[ ]locate[ ]object[ ]method|No[ ]next::method)/x;
    return        if rejection($@);
    die "$@\n";
}

sub answer {
    my ($case) = @_;
    my $prefix = $works_on_packages ? 'Case' . ++$cases_seen . q{::} : q{};
    my @names  = map { $prefix . $_->{name} } @{ $case->{classes} };
    my ( %bases_of, %index_of );
    for my $index ( 0 .. $#names ) {
        my $name = $names[$index];
        $index_of{$name} = 0 + $index;
        $bases_of{$name} = [ @names[ @{ $case->{classes}[$index]{bases} } ] ];
        @{ *{ qualify_to_ref("${name}::ISA") } } = @{ $bases_of{$name} } if $works_on_packages;
    }
    my @orders  = map { verdict( $names[$_], \%bases_of, \%index_of ) } @{ $case->{ask} };
    my @lookups = @{ $case->{lookups} // [] };
    my @found   = map { scalar look_up( \@names, "q$_", $lookups[$_] ) } 0 .. $#lookups;
    return { orders => \@orders, found => \@found };
}

my $json = JSON::PP->new->utf8;
local $| = 1;
print $json->encode(
    {
        c3check  => 1,
        name     => $module eq 'mro' ? sprintf( 'Perl %vd mro', $^V ) : "$module " . $module->VERSION,
        language => 'perl',
        features => $works_on_packages ? [qw(bad-bases lookup super)] : [qw(any-names bad-bases forward)],
    }
  ),
  "\n";

# Deleting packages is slow and can itself fail, so each batch runs in a process of its own.
while ( my $line = readline \*STDIN ) {
    if ( fork // die "cannot fork: $!\n" ) {
        wait;
        die "the batch ended with status $?\n" if $?;
        next;
    }
    my @results;
    for my $case ( @{ $json->decode($line)->{cases} } ) {
        push @results, eval { answer($case) } // { error => "$@" };
    }
    print $json->encode( { results => \@results } ), "\n";
    _exit(0);
}
