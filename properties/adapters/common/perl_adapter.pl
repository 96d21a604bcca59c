#!/usr/bin/env perl
# Perl's three C3s. The argument picks one: mro, Class::C3::XS or Algorithm::C3.
use strict;
use warnings;

use JSON::PP;
use Module::Load qw(load);
use POSIX        qw(_exit);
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

sub verdict {
    my ( $name, $bases_of, $index_of ) = @_;
    my @order;
    return [ @{$index_of}{@order} ] if eval { @order = $linearize{$module}->( $name, $bases_of ); 1 };
    return 'inconsistent' if $@ =~ /^Inconsistent/x;
    return 'cycle'        if $@ =~ /^(?:Recursive[ ]inheritance|Infinite[ ]loop)/x;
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
    my @orders = map { verdict( $names[$_], \%bases_of, \%index_of ) } @{ $case->{ask} };
    return { orders => \@orders };
}

my $json = JSON::PP->new->utf8;
local $| = 1;
print $json->encode(
    {
        c3check  => 1,
        name     => $module eq 'mro' ? sprintf( 'Perl %vd mro', $^V ) : "$module " . $module->VERSION,
        language => 'perl',
        features => $works_on_packages ? ['bad-bases'] : [qw(any-names bad-bases forward)],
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
